import { peek, type StoredFile } from '@bridle/files';
import { hasNoBody } from '../http/problem.ts';

/** In a sandbox, a page has an origin of its own and runs no script. It may still look like something. */
const inertHeaders = {
  'content-security-policy': "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:",
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

export function attachmentHeader(name: string): string {
  const encoded = encodeURIComponent(name).replace(/['()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  return `attachment; filename="${name.replace(/[^\w. -]/g, '_')}"; filename*=UTF-8''${encoded}`;
}

/** A text as it is, under a media type. */
export function textResponse(text: string, type: string, status: number, more?: Record<string, string>): Response {
  const headers = { ...inertHeaders, 'content-type': `${type.split(';')[0]}; charset=utf-8`, ...more };
  return new Response(hasNoBody(status) ? null : text, { status, headers });
}

export function fileHeaders({ name, type, bytes }: StoredFile): Record<string, string> {
  return {
    ...inertHeaders,
    'content-type': type,
    'content-length': String(bytes),
    'content-disposition': attachmentHeader(name),
  };
}

/** Streams a file. It is begun first, so that one which cannot be read is an error, and not a broken download. */
export async function fileResponse(file: StoredFile, status: number, more?: Record<string, string>): Promise<Response> {
  if (hasNoBody(status)) return new Response(null, { status, headers: more });
  const headers = { ...fileHeaders(file), ...more };
  const { head, all, close } = await peek(file.open());
  if (head.length === file.bytes) {
    close();
    return new Response(head as Uint8Array<ArrayBuffer>, { status, headers });
  }
  const chunks = all[Symbol.asyncIterator]();
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: close,
  });
  return new Response(body, { status, headers });
}
