import mime from 'mime';
import type { PastedRequest } from './pasted-request.ts';
import type { Given } from './read-options.ts';
import { refuse } from './refusal.ts';
import type { ReadSource } from './request-data.ts';
import { anglePlaceholder } from './shell/dialect.ts';
import { Scanner } from './shell/scanner.ts';

/** One part of a multipart body. */
export type FormField = NonNullable<PastedRequest['multipart']>[number];

/** A value of `-F`: in double quotes, or else up to a semicolon. */
function formWord(scanner: Scanner): string {
  scanner.take(/[ \t\r\n]+/y);
  const start = scanner.at;
  if (scanner.take(/"/y)) {
    let text = '';
    while (!scanner.done && !scanner.sees(/"/y)) {
      text += scanner.take(/[^"\\]+/y) ?? scanner.take(/\\["\\]/y)?.[1] ?? scanner.next();
    }
    if (scanner.take(/"\s*(?=;|$)/y)) return text;
    if (!scanner.done) refuse('-F has text after a quoted value, which curl drops. Use --form-string.');
    scanner.at = start;
  }
  return (scanner.take(/[^;]*/y) ?? '').replace(/(?<![ \t\r\n])[ \t\r\n]+$/, '');
}

/** The part that one `-F` or `--form-string` makes. */
export function formField({ name: option, spelled, value: text }: Given, read: ReadSource): FormField {
  const at = text.indexOf('=');
  if (at < 1) refuse(`${spelled} has no field name. Write it as name=value.`);
  const field: FormField = { name: text.slice(0, at), value: text.slice(at + 1) };
  if (option === 'form-string') return field;
  if (field.value.startsWith('('))
    refuse(`${spelled} with ( begins a nested multipart. For plain text, use --form-string.`);
  const scanner = new Scanner(field.value);
  const sign = scanner.sees(anglePlaceholder) ? undefined : scanner.take(/[@<]/y);
  const isQuoted = scanner.sees(/"/y);
  const word = formWord(scanner);
  if (sign === '@' && read.isFile(word)) {
    if (!isQuoted && word.includes(','))
      refuse(`${spelled} names several files, which makes a nested multipart. Give each its own -F.`);
    Object.assign(field, { value: '', uploads: 'one' });
  } else {
    field.value = sign ? read(spelled, word) : word;
    if (sign === '@') field.filename = '-';
  }
  while (scanner.take(/;\s*/y)) {
    if (scanner.take(/type=\s*/iy)) {
      const type = scanner.take(/[\w.+-]+\/[\w.+-]+(?:; ?(?!filename=|headers=|encoder=)[^;\r\n]+){0,9}/iy);
      field.contentType = type ?? refuse(`${spelled} has a ;type= that is not valid. Write it like text/plain.`);
    } else if (scanner.take(/filename=/iy)) field.filename = formWord(scanner);
    else if (scanner.sees(/(?:headers|encoder)=/iy))
      refuse(`${spelled} has ;headers= or ;encoder=, which Bridle cannot send. Remove it.`);
    else if (!scanner.done) refuse(`${spelled} has a semicolon, after which curl drops the text. Use --form-string.`);
  }
  if (!scanner.done) refuse(`${spelled} has text after its ;type=. Remove it.`);
  // Swagger UI and Postman spell out the example's own name and type, which the next file does not have.
  if (field.uploads && field.contentType === mime.getType(word)) delete field.contentType;
  if (field.uploads && field.filename === word.split(/[/\\]/).at(-1)) delete field.filename;
  return field;
}

/** Files under one name, or under a name such as `photos[]`, are a list of any length. */
export function withFileLists(fields: FormField[]): FormField[] {
  const files = Map.groupBy(
    fields.filter(({ uploads, filename }) => uploads && filename === undefined),
    ({ name, contentType }) => JSON.stringify([name, contentType]),
  );
  const lists = [...files.values()].filter(([first, second]) => second || first?.name.endsWith('[]'));
  const firsts = new Set(lists.map(([first]) => first));
  const later = new Set(lists.flatMap((list) => list.slice(1)));
  return fields.flatMap((field) => (later.has(field) ? [] : firsts.has(field) ? { ...field, uploads: 'many' } : field));
}

function rawField(part: string): FormField | undefined {
  const [whole, newline, head = ''] = /^(\r?\n)(.*?)\1\1/s.exec(part) ?? [];
  if (!whole || !newline || !part.endsWith(newline)) return undefined;
  const field: Partial<FormField> = { value: part.slice(whole.length, -newline.length) };
  for (const line of head.split(newline)) {
    const disposition = /^content-disposition: *form-data; *name=("[^"]*"|[\w.-]+)(?:; *filename="([^"]*)")?$/i.exec(
      line,
    );
    if (disposition) {
      field.name = disposition[1]?.replaceAll('"', '').replaceAll('%22', '"');
      if (disposition[2] !== undefined) field.filename = disposition[2].replaceAll('%22', '"');
    } else if (/^content-type:/i.test(line)) field.contentType = line.slice(13).trim();
    else return undefined;
  }
  const { name, value = '', filename } = field;
  if (name === undefined) return undefined;
  // A browser copies a file's part without its content.
  return filename && !value ? { name, value, uploads: 'one' } : { ...field, name, value };
}

/** The parts of a multipart form that a browser copied as raw text. Undefined for any other body. */
export function rawFormFields(body: string, contentType: string): FormField[] | undefined {
  const boundary = /^multipart\/form-data *;.*?\bboundary="?([^";]{1,200})/i.exec(contentType)?.[1];
  if (!boundary) return undefined;
  const [preamble, ...parts] = body.split(`--${boundary}`);
  const closed = preamble?.trim() === '' && parts.pop()?.trim() === '--';
  const broken =
    "The multipart body does not fit its Content-Type's boundary, or has unusual parts. Give each field with -F.";
  return closed ? parts.map((part) => rawField(part) ?? refuse(broken)) : refuse(broken);
}
