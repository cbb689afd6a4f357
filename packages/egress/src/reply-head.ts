/** A reply that came, and cannot be read safely. */
export class UnreadableReply extends Error {
  /** Absent if no final status could be read. */
  readonly status: number | undefined;

  constructor(reason: string, head: string) {
    super(reason);
    const status = Number(statusLine.exec(head)?.[2]);
    this.status = status >= 200 ? status : undefined;
  }
}

/** A reply's status line and headers, in the form that the standard asks for. */
export interface StrictHead {
  text: string;
  isChunked: boolean;
}

type Field = [name: string, value: string];

const statusLine = /^\s*HTTP\/(\d(?:\.\d)?)[ \t]+([1-9]\d\d)(?!\d)/i;
const fieldName = /^[\w!#$%&'*+.^`|~-]+$/;
const strictLines = /^HTTP\/1\.[01] [2-9]\d\d [ -~]*\r\n(?:[\w!#$%&'*+.^`|~-]+:[\t -~\x80-\xff]*\r\n)*\r\n$/;
const framingLine = /\n(?:content-length|transfer-encoding):/gi;
const strictFraming = /\n(?:content-length: \d{1,15}|transfer-encoding: chunked)\r/i;

/** Whether a head, as Latin-1 text, is a final one that needs no change. */
export function isStrict(head: string): boolean {
  if (!strictLines.test(head)) return false;
  const framings = head.match(framingLine)?.length ?? 0;
  return framings === 0 || (framings === 1 && strictFraming.test(head));
}

/** Joins folded lines, and leaves out those that are no header. */
function fieldsOf(head: string): Field[] {
  const [, ...lines] = head.split(/\r?\n/);
  const unfolded = lines.join('\n').replace(/\n[ \t]+/g, ' ');
  return unfolded.split('\n').flatMap((line): Field[] => {
    const colon = line.indexOf(':');
    const name = line.slice(0, Math.max(colon, 0)).trim().toLowerCase();
    const value = line.slice(colon + 1).replace(/[^\t -~\x80-\xff]/g, ' ');
    return fieldName.test(name) ? [[name, value]] : [];
  });
}

function distinctValues(fields: Field[], name: string): string[] {
  const values = fields.flatMap(([other, value]) => (other === name ? value.split(',') : []));
  return [...new Set(values.map((value) => value.trim().toLowerCase()))];
}

/** The one header that says where the body ends. With none, it ends with the connection. */
function framingOf(fields: Field[], head: string, willClose: boolean): Field | undefined {
  const codings = distinctValues(fields, 'transfer-encoding').filter((coding) => coding && coding !== 'identity');
  if (codings.some((coding) => coding !== 'chunked'))
    throw new UnreadableReply('it has a Transfer-Encoding other than chunked', head);
  if (codings.length > 0) return ['transfer-encoding', 'chunked'];

  const [length, ...others] = distinctValues(fields, 'content-length');
  if (others.length > 0) throw new UnreadableReply('it has Content-Length headers that disagree', head);
  if (length === undefined) return undefined;
  if (/^\d{1,15}$/.test(length)) return ['content-length', length];
  if (willClose) return undefined;
  throw new UnreadableReply('its Content-Length is not a number of bytes', head);
}

/** Reads a head as browsers do. Undefined for an interim one, such as 100 Continue, which another follows. */
export function toStrictHead(head: string): StrictHead | undefined {
  const [, version, status] = statusLine.exec(head) ?? [];
  if (!status) throw new UnreadableReply('its status line is malformed', '');
  if (status === '101') throw new UnreadableReply('it switches to another protocol', '');
  if (Number(status) < 200) return undefined;

  const fields = fieldsOf(head);
  const framing = framingOf(fields, head, version === '1.0' || distinctValues(fields, 'connection').includes('close'));
  const others = fields.filter(([name]) => !/^(content-length|transfer-encoding|(proxy-)?connection)$/.test(name));
  // If this reply's end was misjudged, its rest must not be taken for the reply to another request.
  const lines = [...others, ...(framing ? [framing] : []), ['connection', 'close']].map((field) => field.join(':'));
  return {
    text: `HTTP/1.1 ${status} \r\n${lines.join('\r\n')}\r\n\r\n`,
    isChunked: framing?.[0] === 'transfer-encoding',
  };
}
