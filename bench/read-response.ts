/** An HTTP response, as far as the benchmark cares. */
export interface Reply {
  status: number;
  body: string;
}

/** Reads one HTTP/1.1 response from text with one character for each byte. Undefined until all of it is there. */
export function readResponse(received: string): Reply | undefined {
  const headEnd = received.indexOf('\r\n\r\n');
  if (headEnd < 0) return undefined;
  const status = Number(received.slice(9, 12));
  const rest = received.slice(headEnd + 4);
  const length = /\r\ncontent-length: *(\d+)/i.exec(received.slice(0, headEnd))?.[1];
  if (length !== undefined) return rest.length < Number(length) ? undefined : { status, body: rest };
  const body = readChunks(rest);
  return body === undefined ? undefined : { status, body };
}

function readChunks(text: string): string | undefined {
  let body = '';
  for (let position = 0; ; ) {
    const start = text.indexOf('\r\n', position) + 2;
    if (start < 2) return undefined;
    const size = Number.parseInt(text.slice(position, start), 16);
    position = start + size + 2;
    if (!(position <= text.length)) return undefined;
    if (size === 0) return body;
    body += text.slice(start, start + size);
  }
}
