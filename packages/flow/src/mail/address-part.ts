import { refusal } from '../error.ts';

/** What gives a list of addresses its structure. */
const special = /[,;:<>()"\\]/;
/** A line break would end the header, and a change of direction could make an address read as another. */
const unseen = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu;
/** In a list. Each value has the list before it read again, so a loop over many rows must be stopped early. */
const MOST_CHARACTERS = 32_000;
const MOST_MARKS = 2000;
const ADDRESS_CHARACTERS = 254;
const closers: Record<string, string> = { '"': '"', '(': ')', '<': '>' };

/** The quote or bracket that is open at the end of a list. */
function openAtEnd(list: string): string | undefined {
  const marks = list.match(/\\.|["()<>]/g) ?? [];
  if (list.length > MOST_CHARACTERS || marks.length > MOST_MARKS)
    throw refusal('invalid_address', 'The list of addresses is too long.');
  let open: string | undefined;
  for (const mark of marks) {
    if (open === undefined && mark in closers) open = mark;
    else if (open !== undefined && mark === closers[open]) open = undefined;
  }
  return open;
}

/** The author's own text in a template, on the way that passes each `else` by. */
function literalText(template: string): string {
  return template.replace(/\{%-?\s*(?:else|elsif|when)\b.*?\{%-?\s*end.*?%\}|\{%.*?%\}|\{\{.*?\}\}/gs, '');
}

/**
 * Writes data into a list of mail addresses, as a name or as all or part of one address, whichever its place calls for.
 * `before` is the list so far, and `after` the rest of the template.
 */
export function encodeAddressPart(data: string, before: string, after: string): string {
  const text = data.replace(unseen, ' ');
  const open = openAtEnd(before);
  if (open === '"') return text.replace(/["\\]/g, '\\$&');
  if (open === '(') return text.replace(/[()"\\]/g, '\\$&');

  const rest = literalText(after);
  const lastWord =
    before
      .slice(-ADDRESS_CHARACTERS)
      .split(/[\s,;>"]/)
      .at(-1) ?? '';
  const isName = /^[^,;<]*</.test(rest);
  if (open === '<' || (!isName && (lastWord.includes('@') || /^[^\s,;]*@/.test(rest)))) {
    const part = open === '<' ? text.trim() : text;
    if (!special.test(part) && !/\s/.test(part)) return part;
    throw refusal('invalid_address', 'A value in the place of an address must be one plain name or address.');
  }
  if (!special.test(text) && !text.includes('@')) return text;
  const isAddress = !isName && !special.test(text) && !/\s/.test(text.trim());
  return isAddress ? text.trim() : `"${text.replace(/["\\]/g, '\\$&')}"`;
}
