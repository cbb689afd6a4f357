import type { OpenAiMessage } from '@bridle/api';
import { type EarlierTurn, type FileValue, isJsonObject, limits, toBridleError, withinMemory } from '@bridle/flow';
import { type FilePart, filePartOf, invalidMessages } from './attachments.ts';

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

function filePartsOf({ role, content }: OpenAiMessage): FilePart[] {
  return role === 'user' && Array.isArray(content) ? content.flatMap((part) => filePartOf(part) ?? []) : [];
}

type Turn = Record<'user' | 'assistant', string> & { parts: FilePart[] };

/** Messages in a row from one side are one, so that the sides alternate. */
function turnsOf(messages: OpenAiMessage[], withFiles: boolean): Turn[] {
  const turns: Turn[] = [];
  for (const message of messages) {
    const text = textOf(message);
    const parts = withFiles ? filePartsOf(message) : [];
    if (text.trim() === '' && parts.length === 0) continue;
    const side = message.role as 'user' | 'assistant';
    if (turns.length === 0 || (side === 'user' && turns.at(-1)?.assistant))
      turns.push({ user: '', assistant: '', parts: [] });
    const turn = turns.at(-1) as Turn;
    turn[side] += turn[side] && text ? `\n\n${text}` : text;
    turn.parts.push(...parts);
  }
  return turns;
}

function lastOf(messages: OpenAiMessage[], takesFiles: boolean): OpenAiMessage {
  const last = messages.findLast(({ role }) => role !== 'system' && role !== 'developer');
  if (last?.role !== 'user' || last.content === null || last.content === undefined)
    throw invalidMessages('The last one must have the role "user", and content.');
  if (Array.isArray(last.content) && !last.content.every((part) => isText(part) || filePartOf(part)))
    throw invalidMessages('Each part must be of the type text, image_url or file.');
  if (!takesFiles && filePartsOf(last).length > 0)
    throw invalidMessages(
      'This flow takes no images or files. Give its agent the attachments {{ input.attachments }}.',
    );
  return last;
}

/**
 * What a flow gets of a chat: the user's last message, and what user and assistant exchanged before. A system message
 * would compete with the author's instructions, and a caller's tool call would pass for one that was made. There is no
 * `store` for a flow that takes no files.
 */
export async function readMessages(
  messages: OpenAiMessage[],
  store: ((part: FilePart) => Promise<FileValue>) | undefined,
): Promise<{ message: string; attachments: FileValue[]; history: EarlierTurn[] | undefined }> {
  const last = lastOf(messages, store !== undefined);
  const earlier = messages.filter((message) => message !== last && /^(user|assistant)$/.test(message.role));
  const attachments = store ? await Array.fromAsync(filePartsOf(last), store) : [];
  const history: EarlierTurn[] = [];
  let room = limits.agentFiles - attachments.length;
  for (const { parts, ...turn } of withinMemory(turnsOf(earlier, store !== undefined)).reverse()) {
    const latest = room > 0 ? parts.slice(-room) : [];
    room -= latest.length;
    // One that cannot be had would otherwise fail every later message too.
    const files = await Array.fromAsync(latest, (part) => store?.(part).catch(unlessInvalid) ?? []);
    history.unshift(files.flat().length > 0 ? { ...turn, files: files.flat() } : turn);
  }
  return {
    message: textOf(last),
    attachments,
    history: history.length > 0 ? history : undefined,
  };
}

function unlessInvalid(error: unknown): [] {
  if (toBridleError(error).code !== 'invalid_request') throw error;
  return [];
}
