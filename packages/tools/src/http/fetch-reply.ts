import {
  type EgressReply,
  type EgressReplyHead,
  type EgressRequest,
  type EgressStream,
  replyTooLarge,
} from '@bridle/egress';
import { type Chunks, fileNameIn, isBinary, peek } from '@bridle/files';
import { type FileValue, type Json, limits, orUndefined } from '@bridle/flow';
import type { ToolContext } from '../tool-behaviour.ts';
import { losslessText, textValue } from './reply.ts';

export interface ReplyOptions {
  /** A reply of success is a file even if it is text. */
  asFile?: boolean;
  /** An object or a list is parsed whatever its content type. */
  underAnyType?: boolean;
}

function nameOf({ headers, url }: EgressReplyHead): string | undefined {
  const last = url.pathname.slice(url.pathname.lastIndexOf('/') + 1);
  const inPath = /\.(?!php|aspx?|jsp|cgi|ashx)\w{2,5}$/i.test(last)
    ? orUndefined(() => decodeURIComponent(last))
    : undefined;
  return fileNameIn(headers['content-disposition'] ?? '') || inPath;
}

async function* withinLimit(chunks: Chunks, url: URL): Chunks {
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > limits.replyBytes) throw replyTooLarge(url, limits.replyBytes);
    yield chunk;
  }
}

/** Sends a request. Its reply's `content` is null when empty, parsed when JSON, else text; and for other bytes, a file. */
export async function fetchReply(
  request: EgressRequest,
  context: ToolContext<'network' | 'files'>,
  { asFile = false, underAnyType = false }: ReplyOptions = {},
): Promise<{ reply: EgressReply; content: Json }> {
  const isFile = ({ status, headers }: EgressReplyHead, head: Uint8Array): boolean =>
    (asFile && status < 300) || isBinary(head, headers['content-type']);
  const save = (from: EgressReplyHead, content: Chunks | Uint8Array): Promise<FileValue> =>
    context.saveFile({ name: nameOf(from), type: from.headers['content-type'], content });
  let file: FileValue | undefined;
  async function* takeIn(stream: EgressStream): Chunks {
    const { head, all } = await peek(stream.body);
    if (head.length > 0 && isFile(stream, head)) file = await save(stream, all);
    else yield* context.takeIn({ ...stream, body: withinLimit(all, stream.url) });
  }
  const maxBytes = Math.max(context.fileBytes, limits.replyBytes);
  const reply = await context.egress.request({ ...request, maxBytes, takeIn });
  if (file || reply.body.length === 0) return { reply, content: file ?? null };
  const text = isFile(reply, reply.body) ? undefined : losslessText(reply);
  return { reply, content: text === undefined ? await save(reply, reply.body) : textValue(text, reply, underAnyType) };
}
