import { type ApiParameter, asText, isContainer, type Json } from '@bridle/flow';
import { looksSecret, snakeCase } from '@bridle/flow/credentials';
import { argumentNames } from '../anatomy/argument-names.ts';
import type { Guess } from '../anatomy/classify.ts';
import { listOf, textOf } from './document.ts';
import { guessClass, type Input } from './guess-class.ts';
import { asDeclared } from './schema-keywords.ts';

function safeExample({ name, schema, example }: Input): Json | undefined {
  const isSafe = (item: Json): boolean => item !== null && !isContainer(item) && !looksSecret(name, item);
  return example !== undefined && [example].flat().every(isSafe) ? asDeclared(schema, example) : undefined;
}

/** A tool's parameters, made of the inputs that a schema declares. */
export class ParameterList {
  readonly parameters: ApiParameter[] = [];
  readonly #argumentName = argumentNames();

  /** Adds a parameter, and gives its id. */
  add(input: Input, guess: Guess = guessClass(input), placeholder?: string): string {
    const { description, ...schema } = input.schema;
    const isSecret = guess.class === 'secret';
    const example = guess.class === 'fixed' ? (listOf(schema.enum)[0] ?? input.example) : safeExample(input);
    const quoted = isSecret ? asText(input.example) : '';
    const standIn =
      placeholder ?? (isSecret && input.required ? `<${snakeCase(input.name).toUpperCase()}>` : undefined);
    const id = `p${this.parameters.length + 1}`;
    this.parameters.push({
      id,
      in: input.in,
      name: input.name,
      ...guess,
      // Fixed with no value, it is not sent, the model cannot supply it, and no call fails for want of it.
      ...(isSecret &&
        !input.required && { class: 'fixed', reason: `${guess.reason}. Left out until you make it a secret` }),
      argument: this.#argumentName(input.name, `${input.in}_${input.name}`),
      ...(example !== undefined && !isSecret && { example }),
      ...(standIn !== undefined && { placeholder: standIn }),
      schema: isSecret ? { type: schema.type ?? 'string' } : schema,
      required: input.required,
      description: quoted.length > 5 ? textOf(description).replaceAll(quoted, '…') : textOf(description),
    });
    return id;
  }
}
