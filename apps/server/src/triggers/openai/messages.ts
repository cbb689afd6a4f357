import type { OpenAiMessage } from '@bridle/api';
import { BridleError, type EarlierTurn, isJsonObject, withinMemory } from '@bridle/flow';

function isText(part: unknown): part is { text: string } {
  return isJsonObject(part) && part.type === 'text' && typeof part.text === 'string';
}

function textOf({ content }: OpenAiMessage): string {
  if (!Array.isArray(content)) return content ?? '';
  return content
    .filter(isText)
    .map(({ text }) => text)
    .join('\n');
}

/** Messages in a row from one side are one, so that the sides alternate. */
function turnsOf(messages: OpenAiMessage[]): EarlierTurn[] {
  const turns: EarlierTurn[] = [];
  for (const message of messages) {
    const text = textOf(message);
    if (text.trim() === '') continue;
    const side = message.role as keyof EarlierTurn;
    if (turns.length === 0 || (side === 'user' && turns.at(-1)?.assistant)) turns.push({ user: '', assistant: '' });
    const turn = turns.at(-1) as EarlierTurn;
    turn[side] += turn[side] ? `\n\n${text}` : text;
  }
  return turns;
}

/**
 * What a flow gets of a chat: the user's last message, and the text that user and assistant exchanged before. A system
 * message would compete with the author's instructions, and a caller's tool call would pass for one that was made.
 */
export function readMessages(messages: OpenAiMessage[]): { message: string; history: EarlierTurn[] | undefined } {
  const last = messages.findLast(({ role }) => role !== 'system' && role !== 'developer');
  if (last?.role !== 'user' || last.content === null || last.content === undefined)
    throw new BridleError('invalid_request', 'messages: The last one must have the role "user", and content.');
  if (Array.isArray(last.content) && !last.content.every(isText)) {
    const detail = 'messages: A flow takes no images, audio or files. Each part must be {"type": "text", "text": "…"}.';
    throw new BridleError('invalid_request', detail);
  }
  const earlier = messages.filter((message) => message !== last && /^(user|assistant)$/.test(message.role));
  const history = withinMemory(turnsOf(earlier));
  return { message: textOf(last), history: history.length > 0 ? history : undefined };
}
