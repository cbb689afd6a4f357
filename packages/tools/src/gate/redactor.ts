import {
  asText,
  type BridleError,
  isJsonObject,
  isLarge,
  type Json,
  type JsonObject,
  mapChildren,
  marker,
  markerPattern,
  Turns,
} from '@bridle/flow';
import { labelledPattern, valuePattern, wordPattern } from './value-pattern.ts';

/** A value that must not come back, and the reference that names it: `secrets.TOKEN`. */
export interface ProtectedValue {
  reference: string;
  value: string;
  /** The name of the field that it matches in, if it is short. Only the part after the last dot counts. */
  name?: string;
}

/** A shorter value turns up in ordinary data, so it is matched only under its own name. */
const LONG = 8;
const CACHED_PATTERNS = 500;
/** The length of the fragments by which a secret that was cut short is known. */
const FRAGMENT = 12;

const patterns = new Map<string, RegExp>();

function isSecret({ reference }: ProtectedValue): boolean {
  return !reference.startsWith('customer.');
}

function labelOf({ name, reference }: ProtectedValue): string {
  return (name ?? reference).split('.').at(-1) ?? '';
}

function sourceOf(known: ProtectedValue): string {
  const { value } = known;
  // A customer's plan may be "standard", which is no reason to mangle "nonstandard".
  if (value.length >= LONG) return valuePattern(value, !isSecret(known) && /^[a-z]{1,40}$/i.test(value));
  const isDistinctive = value.length >= 6 && /[a-z]/i.test(value) && /[^a-z ]/i.test(value);
  if (isSecret(known) && isDistinctive) return wordPattern(value);
  return labelledPattern(labelOf(known) === 'id' ? 'customer' : labelOf(known), value);
}

/** One expression for all values, so that a marker is never redacted in its turn. Group N matches value N. */
function patternFor(values: readonly ProtectedValue[]): RegExp {
  if (patterns.size >= CACHED_PATTERNS) patterns.clear();
  return patterns.getOrInsertComputed(
    JSON.stringify(values),
    () => new RegExp(values.map((known) => `(${sourceOf(known)})`).join('|'), 'gi'),
  );
}

function fieldName(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, '');
}

/** Whether what a list or an object holds is part of a list's item, and not of the customer. */
function holdsItems(container: Json[] | JsonObject, field: string, isInList: boolean): boolean {
  return Array.isArray(container) ? !/customer|user/i.test(field) : isInList && !/^(customer|user)$/i.test(field);
}

/** Removes protected values from what a tool returns, before a model, the journal or a log sees it. */
export class Redactor {
  readonly #values: ProtectedValue[];
  readonly #short: (ProtectedValue & { field: string })[];
  readonly #pattern: RegExp | undefined;

  constructor(values: readonly ProtectedValue[]) {
    const long = values.filter(({ value }) => value.length >= LONG);
    const distinct = new Map(long.toReversed().map((known) => [known.value, known]));
    this.#short = values
      .filter(({ value }) => value.length > 0 && value.length < LONG)
      .map((short) => ({ ...short, field: fieldName(labelOf(short)) }));
    // Longest first, so that a value which holds another goes whole.
    this.#values = [...distinct.values(), ...this.#short].sort((a, b) => b.value.length - a.value.length);
    this.#pattern = this.#values.length > 0 ? patternFor(this.#values) : undefined;
  }

  text(text: string): string {
    // Most texts hold nothing, and a search is faster than a replacement.
    if (!this.#pattern || text.length < 3 || text.search(this.#pattern) === -1) return text;
    return text.replace(this.#pattern, (_match, ...groups: unknown[]) =>
      marker(this.#values[groups.findIndex((group) => group !== undefined)]?.reference ?? ''),
    );
  }

  /** For an error or printed output, which may have cut a secret short. Not for data: two tokens may begin alike. */
  diagnostic(text: string): string {
    return this.#values
      .filter((known) => isSecret(known) && known.value.length >= 2 * FRAGMENT)
      .reduce((redacted, { reference, value }) => {
        const fragments = value.match(new RegExp(`.{${FRAGMENT}}`, 'gs')) ?? [];
        const found = fragments.filter((fragment) => redacted.includes(fragment)).map((part) => RegExp.escape(part));
        return found.length > 0
          ? redacted.replace(new RegExp(`(?:${found.join('|')})+`, 'g'), marker(reference))
          : redacted;
      }, this.text(text));
  }

  value(value: Json): Json {
    return this.#pattern ? this.#walk(value, '', false) : value;
  }

  /** The same for a large value, with turns of the event loop for others. */
  async valueInTurns(value: Json): Promise<Json> {
    return this.#pattern ? this.#walkInTurns(value, '', false, new Turns()) : value;
  }

  error(error: BridleError): BridleError {
    const data = error.data && (this.value(error.data) as JsonObject);
    if (typeof data?.traceback === 'string') data.traceback = this.diagnostic(data.traceback);
    return error.with({ data, cause: undefined }, this.diagnostic(error.message));
  }

  async #walkInTurns(value: Json, field: string, isInList: boolean, turns: Turns): Promise<Json> {
    if (!Array.isArray(value) && !isJsonObject(value)) return this.#walk(value, field, isInList);
    const isOfItem = holdsItems(value, field, isInList);
    const copy = (Array.isArray(value) ? [...value] : { ...value }) as Record<string | number, Json>;
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      const item = copy[key] as Json;
      const name = typeof key === 'string' ? key : field;
      copy[key] = isLarge(item)
        ? await this.#walkInTurns(item, name, isOfItem, turns)
        : this.#walk(item, name, isOfItem);
      if (turns.isOver) await turns.next();
    }
    return this.#withKeysRedacted(copy);
  }

  #withKeysRedacted(value: Json): Json {
    if (!isJsonObject(value) || Object.keys(value).every((key) => this.text(key) === key)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [this.text(key), item]));
  }

  #walk(value: Json, field: string, isInList: boolean): Json {
    if (Array.isArray(value) || isJsonObject(value)) {
      const isOfItem = holdsItems(value, field, isInList);
      return this.#withKeysRedacted(
        mapChildren(value, (item, key) => this.#walk(item, typeof key === 'string' ? key : field, isOfItem)),
      );
    }
    const text = asText(value);
    const short = this.#short.find((known) => known.value === text && known.field === fieldName(field));
    // In a list of orders, `id` is the order's, also where it equals the customer's.
    if (short && !(isInList && short.field === 'id')) return marker(short.reference);
    const redacted = this.text(text);
    if (redacted === text) return value;
    // A number that merely has a value's digits in it is another number.
    return typeof value === 'string' || redacted.replace(markerPattern, '') === '' ? redacted : value;
  }
}
