import {
  asText,
  type BridleError,
  isJsonObject,
  type Json,
  type JsonObject,
  marker,
  markerPattern,
} from '@bridle/flow';
import { valuePattern } from './value-pattern.ts';

/** A value that must not come back, and the reference that names it: `secrets.TOKEN`. */
export interface ProtectedValue {
  reference: string;
  value: string;
  /** The name of the field that it matches in, if it is short. Only the part after the last dot counts. */
  name?: string;
}

/** A shorter value turns up in ordinary data, so it is matched only in a field of its own name. */
const LONG = 8;
const CACHED_PATTERNS = 500;

const patterns = new Map<string, RegExp>();

/** One expression for all values, so that a marker is never redacted in its turn. Group N matches value N. */
function patternFor(values: readonly ProtectedValue[]): RegExp {
  const key = JSON.stringify(values.map(({ value }) => value));
  if (patterns.size >= CACHED_PATTERNS) patterns.clear();
  return patterns.getOrInsertComputed(
    key,
    () => new RegExp(values.map(({ value }) => `(${valuePattern(value)})`).join('|'), 'gi'),
  );
}

function fieldName(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, '');
}

/** Removes protected values from what a tool returns, before a model, the journal or a log sees it. */
export class Redactor {
  readonly #long: ProtectedValue[];
  readonly #short: (ProtectedValue & { field: string })[];
  readonly #pattern: RegExp | undefined;

  constructor(values: readonly ProtectedValue[]) {
    const distinct = new Map(values.toReversed().map((known) => [known.value, known]));
    // Longest first, so that a value which holds another goes whole.
    this.#long = [...distinct.values()]
      .filter(({ value }) => value.length >= LONG)
      .sort((a, b) => b.value.length - a.value.length);
    this.#short = values
      .filter(({ value }) => value.length > 0 && value.length < LONG)
      .map((short) => ({ ...short, field: fieldName((short.name ?? short.reference).split('.').at(-1) ?? '') }));
    this.#pattern = this.#long.length > 0 ? patternFor(this.#long) : undefined;
  }

  text(text: string): string {
    if (!this.#pattern || text.length < LONG) return text;
    return text.replace(this.#pattern, (_match, ...groups: unknown[]) =>
      marker(this.#long[groups.findIndex((group) => group !== undefined)]?.reference ?? ''),
    );
  }

  value(value: Json): Json {
    return this.#pattern || this.#short.length > 0 ? this.#walk(value, '') : value;
  }

  error(error: BridleError): BridleError {
    const data = error.data && (this.value(error.data) as JsonObject);
    return error.with({ data, cause: undefined }, this.text(error.message));
  }

  #walk(value: Json, field: string): Json {
    if (Array.isArray(value)) return value.map((item) => this.#walk(item, field));
    if (isJsonObject(value)) {
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [this.text(key), this.#walk(item, key)]));
    }
    const text = asText(value);
    const short = this.#short.find((known) => known.value === text && known.field === fieldName(field));
    if (short) return marker(short.reference);
    const redacted = this.text(text);
    // A number that merely has a value's digits in it is another number.
    const isMatch =
      typeof value === 'string' ? redacted !== text : redacted.replace(markerPattern, '') === '' && text !== '';
    return isMatch ? redacted : value;
  }
}
