import { finalFailure, limits } from '@bridle/flow';
import { declaredEncoding } from '../encoding.ts';
import { mebibytes } from '../failures.ts';
import type { DocumentSource, ReadOptions } from '../options.ts';

/** A file's text. An encoding is never guessed, since a wrong guess would change letters without a sign. */
export function decodeText(
  { bytes, type = '' }: DocumentSource,
  options: ReadOptions,
  mediaType = 'text/plain',
): string {
  if (bytes.length > limits.textFileBytes)
    throw finalFailure(
      'too_large',
      `The text is larger than the limit of ${mebibytes(limits.textFileBytes)}. Split it.`,
    );
  const charset = options.encoding ? `;charset=${options.encoding}` : type.replace(/^[^;]*/, '');
  const encoding = declaredEncoding(bytes, mediaType + charset);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const text = new TextDecoder(encoding).decode(bytes);
    const line = text.slice(0, text.indexOf('\uFFFD')).split('\n').length;
    throw finalFailure(
      'unknown_encoding',
      `The file is not valid ${encoding} in line ${line}. Save it as UTF-8, or set \`encoding\` to the one that it has, such as windows-1252 or shift_jis.`,
    );
  }
}

export function withUnixLines(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/** The inside of a Markdown code block, as a model or a chat hands a table or JSON over. Any other text is as it was. */
export function withoutFence(text: string): string {
  const opening = /^\s*```\w*[ \t]*\r?\n/.exec(text)?.[0];
  const closed = opening && text.trimEnd();
  return closed?.endsWith('\n```') ? closed.slice(opening?.length, -3) : text;
}
