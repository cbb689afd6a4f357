import type { ApiParameter } from '@bridle/flow';
import { classify, type Guess, sure, unsure } from '../anatomy/classify.ts';
import { listOf, objectOf, textOf } from './document.ts';
import { allowsType, fieldsOf, itemsOf } from './schema-fields.ts';

/** A value that a request takes, as the document declares it. */
export interface Input extends Pick<ApiParameter, 'in' | 'name' | 'schema' | 'required' | 'example'> {
  /** The path segment before it. */
  after?: string | undefined;
}

const isWithheld = (guess: Guess): boolean => guess.class === 'secret' || guess.class === 'customer';

/** The classifier's guess from a name. Only free text or a number can be a secret or a customer's value. */
function byName({ in: place, name, schema, after }: Input): Guess | undefined {
  if (schema.enum || ['boolean', 'object', 'array'].some((type) => allowsType(schema, type))) return undefined;
  if (schema.format === 'password') return sure('secret', 'Declared as a password');
  return classify({ in: place, name, after, description: textOf(schema.description) });
}

/** The path of the first secret or customer's value in an input's fields, and with `inLists` in its items too. */
export function withheldInside(input: Input, inLists: boolean): string | undefined {
  const fields = fieldsOf(input.schema).map(({ key, schema }) => ({ ...input, name: `${input.name}.${key}`, schema }));
  const items = inLists ? itemsOf(input.schema).map((schema) => ({ ...input, name: `${input.name}[]`, schema })) : [];
  for (const inner of [...fields, ...items]) {
    const guess = byName(inner);
    const found = guess && isWithheld(guess) ? inner.name : withheldInside(inner, inLists);
    if (found) return found;
  }
  return undefined;
}

/**
 * A call is refused when a customer's value is missing, so an optional detail stays the model's. The customer's id does
 * not: it is what keeps one customer from another's data.
 */
function ifOptional(guess: Guess): Guess {
  const isDetail = guess.class === 'customer' && (guess.field !== 'id' || guess.unsure);
  const reason = `${guess.reason}, but the API does not require it`;
  return { ...guess, class: isDetail ? 'ai' : guess.class, reason, unsure: true };
}

/** An input is the model's to fill, unless it is a secret, a customer's value, or can have only one value. */
export function guessClass(input: Input): Guess {
  const { schema, required } = input;
  // An optional one still leaves a choice, such as force=true or nothing.
  if (listOf(schema.enum).length === 1 && (required || objectOf(schema).default !== undefined)) {
    return sure('fixed', 'The document allows only one value');
  }
  const guess = byName(input);
  if (guess && isWithheld(guess)) return required ? guess : ifOptional(guess);
  const inside = withheldInside(input, true);
  if (inside) return unsure('ai', `The model would also fill ${inside}, which may not be its to choose`);
  if (guess?.unsure) return { ...guess, class: 'ai' };
  if (input.in === 'header' || input.in === 'cookie') {
    return unsure('ai', `A ${input.in} is often the same on each call`);
  }
  return sure('ai', `${required ? 'A required' : 'An optional'} input in the document`);
}
