import { pathKeys } from '@bridle/flow/credentials';
import { type Stretch, stretchesOf } from '../stretch.ts';
import { customerIdShape, guessCustomer } from './customer-fields.ts';
import type { CustomerValues, FoundCustomer } from './customer-values.ts';
import { findDecoded, type Written } from './decoded-text.ts';
import { singular } from './name-forms.ts';

/** After % or a backslash it would begin inside an escape. */
const email = /(?<![\w.+%\\-])[\w.+-]{1,64}@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){0,6}\.[a-z]{2,24}(?![\w-])/gi;
const knownId = new RegExp(
  `(?<![\\w-])${customerIdShape.source}(?![\\w%-])|(?<=gid://\\w{1,20}/(?:Customer|User)/)\\d+`,
  'g',
);
/** `name=value`, `name:value`, `name eq 'value'`, `name IN (value`, `Names('value')` and `names/value`. */
const compared =
  /(?<![\w.])([A-Za-z_][\w.]{0,63})["'`}\]]?(?: {0,3}(?:==?|:) {0,3}(?:eq\.)?| (?:eq|is|like) | in ?[([]|(?<=s)[(/])/gi;
/** One value, and the comma before a next one. */
const operand = /(["']?)(\+?\w(?:[\w.@+|-]{0,127}\w)?)\1?( ?, ?)?/y;

function* operands(text: string, from: number): Generator<Stretch> {
  for (let next = from; ; ) {
    operand.lastIndex = next;
    const [all = '', quote = '', value, comma] = operand.exec(text) ?? [];
    // Without quotes or a digit it is a word, as in "user: please help" or /users/me.
    if (value === undefined || !(quote || /\d/.test(value))) return;
    const start = next + quote.length;
    next += all.length;
    // In {'user': 5, 'page': 2}, what follows the comma is the next name.
    if (start - quote.length > from && !comma && /^ ?[:=]/.test(text.slice(next, next + 2))) return;
    yield { start, end: start + value.length };
    if (!comma) return;
  }
}

function* candidates(text: string, known: CustomerValues): Generator<FoundCustomer> {
  for (const place of stretchesOf(text, email)) yield { ...place, field: 'email' };
  for (const place of stretchesOf(text, knownId)) yield { ...place, field: 'id' };
  yield* known.find(text);
  const table = /\b(?:from|update) +(\w+)/i.exec(text)?.[1] ?? '';
  for (const { 0: lead, 1: name = '', index } of text.matchAll(compared)) {
    const keys = pathKeys(/^id$/i.test(name) ? `${table}.id` : name).map(singular);
    const { field = '' } = guessCustomer(keys, undefined) ?? {};
    if (/^(?:id|phone)$/.test(field))
      for (const place of operands(text, index + lead.length)) yield { ...place, field };
  }
}

/**
 * The ids, email addresses and phone numbers in a text or in what it encodes, in order and apart. `known` are the values
 * that were seen elsewhere.
 */
export function customersInText(text: string, known: CustomerValues): (FoundCustomer & Written)[] {
  return findDecoded(text, (layer) => candidates(layer, known));
}
