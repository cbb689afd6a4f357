import { type ApiParameter, asText, isJsonObject, type Json, type JsonObject, type Part } from '@bridle/flow';
import { looksSecret, snakeCase } from '@bridle/flow/credentials';
import { argumentNames } from '../anatomy/argument-names.ts';
import type { Guess } from '../anatomy/classify.ts';
import { invalid, listOf, textOf } from './document.ts';
import { guessClass, type Input } from './guess-class.ts';
import type { Operation } from './operations.ts';
import { asDeclared } from './schema-keywords.ts';

function safeExample({ name, schema, example }: Input): Json | undefined {
  const isSafe = (item: Json): boolean =>
    item !== null && !isJsonObject(item) && !Array.isArray(item) && !looksSecret(name, item);
  return example !== undefined && [example].flat().every(isSafe) ? asDeclared(schema, example) : undefined;
}

/** The tool that is being made of one operation. */
export class Draft {
  readonly document: JsonObject;
  readonly operation: Operation;
  readonly parameters: ApiParameter[] = [];
  readonly notes = new Set<string>();
  readonly query: Part[][] = [];
  readonly cookies: Part[][] = [];
  readonly headers: { name: string; value: Part[] }[] = [];
  /** The places that are filled already, by `placeKey`. */
  readonly taken = new Set<string>();
  readonly #argumentName = argumentNames();

  constructor(document: JsonObject, operation: Operation) {
    this.document = document;
    this.operation = operation;
  }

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

  /** Something that cannot be sent stops the import if it is required, and is otherwise left out with a note. */
  leaveOut({ name, required }: Pick<Input, 'name' | 'required'>, why: string): void {
    if (required) throw invalid(`${name} ${why}.`);
    this.notes.add(`${name} is left out: it ${why}.`);
  }
}
