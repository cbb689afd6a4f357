import {
  type ApiParameter,
  asText,
  type Json,
  limits,
  orUndefined,
  refusal,
  type Slot,
  type SlotEncoding,
  writeValue,
} from '@bridle/flow';
import { snakeCase } from '@bridle/flow/credentials';
import { argumentNames } from './argument-names.ts';
import { fileGuess, type Guess, type RequestPart } from './classify.ts';
import type { CustomerValues, FoundCustomer } from './customer-values.ts';
import { customersInText } from './customers-in-text.ts';
import type { Written } from './decoded-text.ts';
import { exampleSchema } from './example-schema.ts';
import { withoutEquals } from './name-forms.ts';
import type { Placeholders } from './placeholders.ts';
import type { Span } from './span.ts';

/** Where a value stands. */
export interface Spot extends Pick<RequestPart, 'in' | 'name' | 'after'> {
  /** What a neighbour calls it, as in `{"name": "api_key", "value": …}`. */
  label?: string | undefined;
  /** Its class, where its place decides that. */
  guess?: Guess | undefined;
}

/** What holds for the whole of a request. */
export interface ImportContext {
  method: string;
  url: string;
  placeholders: Placeholders;
  /** The secrets that an earlier reading found. */
  known: string[];
  /** The customer's values that it found. */
  customers: CustomerValues;
}

/** How a value is spelled in a slot, or undefined if it is refused there. */
export function spelling(as: SlotEncoding[], value: Json): string | undefined {
  return orUndefined(() => writeValue({ as }, value));
}

/** The parameters and secrets that one reading of a request finds. */
export class Findings {
  readonly context: ImportContext;
  /** A trial only looks at what some part holds. It has no limit, and takes every list apart. */
  readonly isTrial: boolean;
  readonly parameters: ApiParameter[] = [];
  readonly secrets: Record<string, string> = {};
  /** What each GraphQL document that is sent does. */
  readonly documents: ('read' | 'write')[] = [];
  readonly notes = new Set<string>();
  readonly #customers = new Map<string, (FoundCustomer & Written)[]>();

  constructor(context: ImportContext, isTrial = false) {
    this.context = context;
    this.isTrial = isTrial;
  }

  /** Remembered, since a text is asked about several times and decoding a long one is slow. */
  customersIn(text: string): (FoundCustomer & Written)[] {
    return this.#customers.getOrInsertComputed(text, () => customersInText(text, this.context.customers));
  }

  /** Makes a parameter of a value. `span` is all of it, with the encodings of its slot. */
  value(span: Span, spot: Spot, guess: Guess, value: Json): Slot {
    const { as, pasted } = span;
    const schema = this.isTrial ? {} : exampleSchema([value], spot.name);
    if (guess.class === 'secret') {
      const parameter = this.#add(spot, guess, { schema });
      this.secrets[parameter] = asText(value);
      return { parameter, as };
    }
    const parameter = this.#add(spot, guess, { schema, example: value });
    return this.isTrial || spelling(as, value) === pasted ? { parameter, as } : { parameter, as, spelled: pasted };
  }

  /** Makes a parameter without a value. A variable that is used twice is one parameter. */
  placeholder({ as, pasted }: Span, spot: Spot, guess: Guess, schema: ApiParameter['schema']): Slot {
    const isVariable = !this.isTrial && /^(?:[$%]|\{\{)/.test(pasted) && spot.in !== 'host';
    const same = (other: ApiParameter): boolean => other.placeholder === pasted && other.class === guess.class;
    const earlier = isVariable ? this.parameters.find(same) : undefined;
    return { parameter: earlier?.id ?? this.#add(spot, guess, { schema, placeholder: pasted }), as };
  }

  /** Makes a parameter that takes a file, or a list of them. */
  upload(spot: Spot, count: 'one' | 'many'): Slot {
    const file = { type: 'object', format: 'file' };
    const schema = count === 'one' ? file : { type: 'array', items: file };
    return { parameter: this.#add(spot, fileGuess, { schema }), as: [] };
  }

  /** The parameters, with arguments and customer fields that do not clash. */
  named(): ApiParameter[] {
    const argumentFor = argumentNames();
    const fieldFor = argumentNames();
    const fields = new Map<string, string>();
    const rank = ({ class: kind, unsure, name }: ApiParameter): number =>
      (kind === 'ai' ? 0 : 4) + (/^[\w-]+$/.test(name) ? 0 : 1) + (kind === 'customer' && unsure ? 2 : 0);
    for (const parameter of this.parameters.toSorted((one, other) => rank(one) - rank(other))) {
      const { name, field, example, placeholder } = parameter;
      const subject = withoutEquals(name);
      const last = /[^.[\]@:]*[^.[\]@:\d][^.[\]@:]*(?=[[\]\d]*$)/.exec(subject.slice(-200))?.[0] ?? name;
      const saysLittle = /^(?:id|name|value|type|[$_]?(?:[gl]te?|neq?|not|like|contains))$/.test(last);
      parameter.argument = saysLittle ? argumentFor(subject) : argumentFor(last, name);
      if (field === undefined) continue;
      const key = `${field} ${placeholder ?? asText(example)}`;
      parameter.field = fields.get(key) ?? fieldFor(field, snakeCase(name).replace(/^x_/, '') || field);
      fields.set(key, parameter.field);
    }
    return this.parameters;
  }

  #add(spot: Spot, guess: Guess, rest: Pick<ApiParameter, 'schema' | 'example' | 'placeholder'>): string {
    if (!this.isTrial && this.parameters.length === limits.importedParameters) {
      const advice = 'Paste it with a shorter example, such as one item in each list.';
      throw refusal('too_large', `The request has more than ${limits.importedParameters} parts to review. ${advice}`);
    }
    const id = `p${this.parameters.length + 1}`;
    const name = this.context.known
      .filter(isDistinctive)
      .reduce((text, secret) => text.replaceAll(secret, '…'), spot.name);
    this.parameters.push({ id, in: spot.in, name, argument: id, ...guess, ...rest, required: true, description: '' });
    return id;
  }
}

/** Whether a secret can be told from ordinary text. A password such as "admin" is looked for only as a whole value. */
export function isDistinctive(secret: string): boolean {
  return secret.length >= 16 || (secret.length >= 6 && !/^(?:[A-Za-z][a-z_-]*|\d{1,7})$/.test(secret));
}
