import { pathKeys } from '@bridle/flow/credentials';
import { type Stretch, stretchesOf } from '../stretch.ts';
import { guessCustomer } from './customer-fields.ts';

/** A customer's value inside a longer text. */
export interface FoundCustomer extends Stretch {
  field: string;
}

export const isEmail = (value: string): boolean => /^[^\s@]+@[^\s@]+\.[^\s@]+$/.test(value);
const isPhone = (value: string): boolean => /^(?=\+|.*[ (-])\+?(?:[ ().-]{0,2}\d){7,15}$/.test(value);
const isIban = (value: string): boolean => /^[a-z]{2}\d\d(?: ?[a-z\d]){11,30}$/i.test(value);
const isDate = (value: string): boolean => /^(?:\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-]\d{4})(?:[T ]|$)/.test(value);

/** Whether a field's name says that it is about who the customer is, and not about what they have. */
export function isPersonal(field: string): boolean {
  const keys = pathKeys(field.replace(/_\d+$/, ''));
  const name = keys.join('_');
  if (/(?:^|_)(?:tenant|org|organi[sz]ation|workspace|team|project|store|shop|merchant|plan|product|price)_/.test(name))
    return false;
  return (
    guessCustomer(['customer', ...keys], undefined) !== undefined || /(?:^|_)(?:id|uuid|number|no|address)$/.test(name)
  );
}

/**
 * Whether a value says who somebody is wherever it stands. A plan, a date, an amount or a short number is anybody's.
 * What it finds is erased, so unlike the gate's `identifiesPerson` it takes a full name, and spares a store's id.
 */
export function isUniqueToCustomer(field: string, value: string): boolean {
  if (isEmail(value) || isIban(value) || (isPhone(value) && value.startsWith('+'))) return true;
  if (!isPersonal(field) || isDate(value) || value.length < 6) return false;
  return /^\d+$/.test(value)
    ? value.length >= 7 && !value.endsWith('000')
    : /\S[\s_.|-]+\S|\p{L}\d|\d\p{L}/u.test(value);
}

const keyOf = (text: string): string => text.toLowerCase().replace(/[\s+().-]/g, '');

function patternOf(value: string): string {
  if (isPhone(value) || isIban(value)) return `\\+?\\(?${[...keyOf(value)].join('[ ().-]{0,2}')}`;
  const spelled = value.split(/\s+/).map(RegExp.escape).join('\\s+');
  return isEmail(value) ? `(?<![\\p{L}\\p{N}][.+-])${spelled}(?![.-][\\p{L}\\p{N}])` : spelled;
}

/** Values to look for as whole words, whatever their letter case and spacing. */
export class CustomerValues {
  readonly #fields: Map<string, string>;
  readonly #pattern: RegExp | undefined;

  constructor(values: Iterable<readonly [field: string, value: string]>) {
    const entries = [...values].toSorted(([, one], [, other]) => other.length - one.length);
    this.#fields = new Map(entries.map(([field, value]) => [keyOf(value), field]));
    const patterns = [...new Set(entries.map(([, value]) => patternOf(value.trim())))].join('|');
    if (patterns) this.#pattern = new RegExp(`(?<![\\p{L}\\p{N}_])(?:${patterns})(?![\\p{L}\\p{N}_])`, 'giu');
  }

  /** Where they stand in a text, as it is written. */
  find(text: string): FoundCustomer[] {
    const found = this.#pattern ? stretchesOf(text, this.#pattern) : [];
    return found.map(({ start, end }) => ({
      start,
      end,
      field: this.#fields.get(keyOf(text.slice(start, end))) ?? 'id',
    }));
  }
}
