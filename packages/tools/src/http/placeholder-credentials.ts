import { type BuiltInArguments, type Json, percentDecode, refusal, stringsIn } from '@bridle/flow';
import { looksSecret, snakeCase } from '@bridle/flow/credentials';
import { quoted } from '../failures.ts';

type Field = [name: string, text: string];

const standIn = [
  /<[\w .:-]{1,60}>|\{\{[\w .:$-]{1,60}\}\}|\$?\{[\w .:-]{1,60}\}|\[[\w .:-]{1,60}\]/,
  /\$(?:env:)?[A-Z][A-Z_]{2,60}\d?|\$[a-z_]{0,30}(?:key|token|secret|password)|%[A-Z][A-Z_]{2,60}%/,
  /(?:YOUR|INSERT|REPLACE|[Yy]our|[Ii]nsert|[Rr]eplace)(?:[_ -][A-Za-z]{1,20}){1,6}/,
  /(?:[A-Za-z]{1,20}[_ -]){1,6}(?:HERE|[Hh]ere)/,
]
  .map(({ source }) => source)
  .join('|');
const standInAlone = new RegExp(`^(?:${standIn})$`);
const standInAnywhere = new RegExp(standIn, 'g');
/** These are placeholders only where a credential belongs. */
const filler =
  /^(?:[a-z]{2,8}[_-]){0,2}(?:[x*•][x*•-]{2,}|\.{3}|…)$|^(?:placeholder|redacted|todo|your[a-z]{0,12}(?:key|token))$/i;
const bareName = /^(?:[A-Z]+_){0,4}(?:(?:API)?KEY|TOKEN|SECRET|PASSWORD)$/;
const scheme = /^(?:Bearer|Basic|Token|Bot|Api-?Key)(?:\s+|$)/i;
const credentialWord = /(?:^|_)(?:(?:api)?key|token|secret|password|credentials?|auth|jwt)(?:_|$)/;

function asksForCredential(name: string): boolean {
  return looksSecret(name, undefined) !== undefined;
}

/** Whether the value of a credential's field is not yet one. */
function isUnfilled(text: string): boolean {
  const value = text.trim().replace(scheme, '');
  if (value === '') return /^bearer$/i.test(text.trim());
  return standInAlone.test(value) || filler.test(value) || bareName.test(value);
}

/** Whether text such as a path or a cookie holds a placeholder that calls itself a credential. */
function holdsPlaceholder(text: string): boolean {
  // A page's address may well read /reset-your-password.
  const isMarked = (found: string): boolean => /^\W|^[A-Z_-]+$/.test(found);
  return (text.match(standInAnywhere) ?? []).some((found) => isMarked(found) && credentialWord.test(snakeCase(found)));
}

function isPlaceholderField([name, text]: Field): boolean {
  return asksForCredential(name) && isUnfilled(text);
}

/** A parameter of another name may be prose, so only a whole value counts. */
function isPlaceholderParameter([name, text]: Field): boolean {
  return isPlaceholderField([name, text]) || (standInAlone.test(text) && holdsPlaceholder(text));
}

function isPlaceholderHeader([name, text]: Field): boolean {
  const isBlank = asksForCredential(name) && text.trim().replace(scheme, '') === '';
  return isBlank || isPlaceholderField([name, text]) || holdsPlaceholder(text);
}

/** Every text within a value, by the key that it stands under. */
function fieldsOf(value: Json): Field[] {
  return [...stringsIn(value)].map(([path, text]) => [path.findLast((key) => typeof key === 'string') ?? '', text]);
}

function placesInUrl(url: URL): string[] {
  const hasLogin = [url.username, url.password].map(percentDecode).some(isUnfilled);
  return [
    ...(hasLogin ? ['the user or password in url'] : []),
    ...(holdsPlaceholder(percentDecode(url.pathname)) ? ['the path of url'] : []),
    ...placesIn('url', [...url.searchParams], isPlaceholderParameter),
  ];
}

function placesIn(part: string, fields: Field[], isPlaceholder: (field: Field) => boolean): string[] {
  return fields.filter(isPlaceholder).map(([name]) => `${quoted(name)} in ${part}`);
}

/** Refuses a request in which a credential is still something like `<token>`, and names where. */
export function refusePlaceholders({ url, headers, params, body }: BuiltInArguments<'api_call'>): void {
  const target = URL.parse(url.trim());
  const places = new Set([
    ...(target ? placesInUrl(target) : []),
    ...placesIn('headers', fieldsOf(headers), isPlaceholderHeader),
    ...placesIn('params', fieldsOf(params), isPlaceholderParameter),
    ...placesIn('body', fieldsOf(body), isPlaceholderField),
  ]);
  if (places.size === 0) return;
  throw refusal(
    'placeholder_credential',
    `A placeholder stands where a credential belongs: ${[...places].slice(0, 10).join(', ')}. Ask the user for the real value, or leave it out.`,
  );
}
