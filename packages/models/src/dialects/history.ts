import { type CallResult, isJsonObject, type JsonObject, type ModelPart, tryParseJson } from '@bridle/flow';
import type { Prompt } from './dialect.ts';

export type CallPart = Extract<ModelPart, { type: 'call' }>;

/** Providers reject a history whose arguments are not an object. The call's result says what was wrong with them. */
export function argumentsObject(call: CallPart): JsonObject {
  const value = tryParseJson(call.arguments);
  return isJsonObject(value) ? value : {};
}

/** The same as text, spelled as the model wrote it. */
export function argumentsText(call: CallPart): string {
  return Object.keys(argumentsObject(call)).length > 0 ? call.arguments : '{}';
}

/** Results go as text, since Gemini would hold an object's numbers as doubles. */
export function resultText({ value }: CallResult): string {
  return typeof value === 'string' && value ? value : JSON.stringify(value);
}

/** What a protocol keeps with a part, under its own name. Stored replies hold these names. */
export function metadataOf<Fields = JsonObject>(
  part: ModelPart,
  protocol: 'anthropic' | 'compatible' | 'google' | 'openai',
): Fields | undefined {
  return part.metadata?.[protocol] as Fields | undefined;
}

/** All of a reply's reasoning, as one text. */
export function reasoningText(parts: readonly ModelPart[]): string {
  return parts.map((part) => (part.type === 'reasoning' ? part.text : '')).join('');
}

/** Writing to Claude's prompt cache costs more, so a lone question that no step can follow is not marked for it. */
export function mayGoOn({ tools, messages }: Prompt): boolean {
  return tools.length > 0 || messages.some(({ role }) => role === 'assistant');
}
