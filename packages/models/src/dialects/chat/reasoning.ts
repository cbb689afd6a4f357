import type { Json, JsonObject, ModelPart } from '@bridle/flow';
import { metadataOf } from '../history.ts';

/** How a server gave its reasoning. Each vendor takes it back in the form that it gave, and most refuse any other. */
export interface ReasoningForm {
  /** `content` is Mistral's list of chunks, and `think` is tags in the text. */
  field?: 'reasoning' | 'reasoning_content' | 'content' | 'think';
  /** OpenRouter's `reasoning_details`, which hold signatures and encrypted reasoning. */
  details?: JsonObject[];
  /** Gemini's `extra_content`. */
  extra?: Json;
}

export function reasoningForm(part: ModelPart): ReasoningForm | undefined {
  return part.type === 'reasoning' ? metadataOf<ReasoningForm>(part, 'compatible') : undefined;
}

export function isReasoningContent(part: ModelPart): boolean {
  return reasoningForm(part)?.field === 'reasoning_content';
}

/** A stream spells each of the details in pieces, and a signature comes in the last. */
export function addDetail(details: JsonObject[], piece: JsonObject): void {
  const last = details.at(-1);
  const field = piece.type === 'reasoning.summary' ? 'summary' : 'text';
  const isSame = (key: string): boolean => (piece[key] ?? last?.[key]) === (last?.[key] ?? piece[key]);
  const isNext = last?.signature && piece[field];
  if (!last || piece.data || isNext || !['type', 'index', 'id'].every(isSame)) {
    details.push({ ...piece });
    return;
  }
  const given = Object.fromEntries(Object.entries(piece).filter(([, value]) => value !== null && value !== ''));
  Object.assign(last, given, { [field]: `${last[field] ?? ''}${piece[field] ?? ''}` });
}

/**
 * The fields of an assistant's message that carry its reasoning back. Tags go back only within their turn: chat
 * templates expect earlier turns without them.
 */
export function reasoningFields(parts: readonly ModelPart[], text: string, isInTurn: boolean): Record<string, unknown> {
  const fields: Record<string, unknown> = {};
  for (const part of parts) {
    if (part.type !== 'reasoning') continue;
    const { field, details, extra } = reasoningForm(part) ?? {};
    const thought = part.text;
    if (field === 'content') {
      const thinking = { type: 'thinking', thinking: [{ type: 'text', text: thought }] };
      fields.content = text ? [thinking, { type: 'text', text }] : [thinking];
    } else if (field === 'think') {
      if (isInTurn) fields.content = `<think>${thought}</think>\n\n${text}`;
    } else if (field) fields[field] = thought;
    if (details) fields.reasoning_details = details;
    if (extra) fields.extra_content = extra;
  }
  return fields;
}
