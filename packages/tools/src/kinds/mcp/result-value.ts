import { asText, type Json, type JsonObject, mayRoundNumbers, readPath, tryParseJson } from '@bridle/flow';
import { attachment, type SaveFile } from './attachments.ts';

/** What a server answers to `tools/call`. */
export interface CallResult {
  content?: JsonObject[];
  structuredContent?: Json;
  isError?: boolean;
}

/** The client rounds a long number, such as an id or an amount. Such a result is read again from the reply's bytes. */
export function withExactNumbers(result: CallResult, chunks: readonly Uint8Array[]): CallResult {
  const reply = result.structuredContent === undefined ? '' : Buffer.concat(chunks).toString();
  if (!mayRoundNumbers(reply)) return result;
  const events = reply.split(/\r?\n\r?\n/).map((event) => event.match(/(?<=^data:).*/gm)?.join('\n') ?? '');
  const exact = [reply, ...events]
    .map((text) => readPath(tryParseJson(text), ['result', 'structuredContent']))
    .findLast((content) => content !== undefined);
  return { ...result, structuredContent: exact ?? result.structuredContent };
}

/**
 * What steps and models get of a result: its structured content; else its text, parsed if that is a JSON object or list;
 * and `{text, attachments}` when it holds more than text.
 */
export async function resultValue({ content = [], structuredContent }: CallResult, saveFile: SaveFile): Promise<Json> {
  if (structuredContent !== undefined) return structuredContent;
  const texts = content.filter(({ type }) => type === 'text').map(({ text }) => asText(text));
  const others = content.filter(({ type }) => type !== 'text');
  const attachments = await Array.fromAsync(others, (block) => attachment(block, saveFile));
  const text = texts.join('\n');
  if (attachments.length > 0) return { text, attachments };
  if (texts.length === 0) return null;
  // A list often comes as one block for each of its items.
  const documents = texts.map((each) => (/^\s*[{[]/.test(each) ? tryParseJson(each) : undefined));
  if (documents.includes(undefined)) return text;
  return (documents.length === 1 ? documents[0] : documents) as Json;
}
