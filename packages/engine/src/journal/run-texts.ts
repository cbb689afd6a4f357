import { asText, isFile, isJsonObject, type Json, limits, marker, type RunError, type RunState } from '@bridle/flow';
import { namesCredential } from '@bridle/flow/credentials';

const SUMMARY_CHARACTERS = 120;
const ERROR_SUMMARY_CHARACTERS = 240;

/** Listing this many keys at every commit would be felt. */
const MANY_KEYS = 1000;
const costlyGists = new WeakMap<object, string>();

/** How many of a value's parts, and of a run's errors, are looked at for its search text. */
const SEARCHED_PARTS = 500;
const SEARCHED_ERRORS = 10;

/** Where APIs put the sentence that explains an error. */
const messageNames = ['message', 'error_description', 'detail', 'error', 'errors', 'title'];

/** The inspector masks a password in a URL, so the list neither shows nor finds it. */
function masked(text: string): string {
  return text.replace(/^(\s*https?:\/\/)[^/?#]+@/i, `$1${marker('header')}@`);
}

/** The input's `message`, or else its first text or its file's name: what a person would know the run by. */
function gist(input: Json): string {
  if (!isJsonObject(input)) return Array.isArray(input) ? `${input.length} items` : asText(input);
  if (isFile(input)) return input.name;
  const known = costlyGists.get(input);
  if (known !== undefined) return known;
  const names = Object.keys(input);
  const shown =
    ['message', ...names].find((name) => typeof input[name] === 'string' && !namesCredential(name, 'possible')) ??
    names.find((name) => isFile(input[name]));
  const text = shown === undefined ? names.slice(0, SUMMARY_CHARACTERS).join(', ') : gist(input[shown] as Json);
  if (names.length > MANY_KEYS) costlyGists.set(input, text);
  return text;
}

/** What an API said of its error, unless it answered with a page of markup. */
function messageIn(body: Json | undefined): string | undefined {
  if (typeof body === 'string') return /^\s*</.test(body) ? undefined : body;
  if (Array.isArray(body)) return messageIn(body[0]);
  return isJsonObject(body) ? messageNames.map((name) => messageIn(body[name])).find(Boolean) : undefined;
}

/** What the history shows of a run: the start of its input, or of its error and, on a second line, what the API said. */
export function summaryOf({ error, input }: RunState): string {
  if (!error) return masked(gist(input)).slice(0, SUMMARY_CHARACTERS).toWellFormed();
  const text = [error.detail.replaceAll('\n', ' '), messageIn(error.body)].filter(Boolean).join('\n');
  return text.slice(0, ERROR_SUMMARY_CHARACTERS).toWellFormed();
}

/** The part of a failed run's summary that Bridle wrote. An alert leaves the app, and an API's reply must not go with it. */
export function errorInSummary(summary: string): string {
  return summary.replace(/\n.*/s, '').slice(0, SUMMARY_CHARACTERS).toWellFormed();
}

/** The texts and numbers in a value, the outermost first, but for those whose name suggests a credential. */
function textsIn(value: Json | undefined): string[] {
  const parts = [value];
  const texts: string[] = [];
  for (const part of parts) {
    const remaining = SEARCHED_PARTS - parts.length;
    if (Array.isArray(part)) parts.push(...part.slice(0, remaining));
    else if (isJsonObject(part)) {
      const names = Object.keys(part).slice(0, remaining);
      parts.push(...names.filter((name) => !namesCredential(name, 'possible')).map((name) => part[name]));
    } else if (part !== undefined && part !== null && typeof part !== 'boolean') texts.push(masked(asText(part)));
  }
  return texts;
}

/** The shortest first, so that one long text does not push out an order's number. */
function packed(texts: string[]): string {
  const cut = new Set(texts.map((text) => text.slice(0, limits.searchedCharacters)));
  const shortestFirst = [...cut].sort((a, b) => a.length - b.length);
  return shortestFirst.join('\n').slice(0, limits.searchedCharacters).toWellFormed();
}

/** What a run that ended with an error or a failed call is found by, in place of its summary. Other runs pay nothing. */
export function searchTextOf(state: RunState): string | undefined {
  const { end, error, failedCalls, input, steps } = state;
  if (end === undefined || (!error && failedCalls === 0)) return undefined;
  const ofSteps = steps.values().flatMap((step) => (step.error ? [step.error] : []));
  const errors: RunError[] = [...(error ? [error] : []), ...ofSteps.take(SEARCHED_ERRORS)];
  const said = errors.flatMap(({ code, detail, body }) => [code, detail, ...textsIn(body)]);
  // SQLite's search would stop at a NUL.
  return [summaryOf(state), packed(textsIn(input)), packed(said)].join('\n').replaceAll('\0', ' ');
}
