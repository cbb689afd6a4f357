import type { JsonObject, Part } from '@bridle/flow';
import { invalid } from './document.ts';
import type { Input } from './guess-class.ts';
import type { Operation } from './operations.ts';
import { ParameterList } from './parameter-list.ts';

/** The tool that is being made of one operation. */
export class Draft extends ParameterList {
  readonly document: JsonObject;
  readonly operation: Operation;
  readonly notes = new Set<string>();
  readonly query: Part[][] = [];
  readonly cookies: Part[][] = [];
  readonly headers: { name: string; value: Part[] }[] = [];
  /** The places that are filled already, by `placeKey`. */
  readonly taken = new Set<string>();

  constructor(document: JsonObject, operation: Operation) {
    super();
    this.document = document;
    this.operation = operation;
  }

  /** To be called for an object that is taken apart, since only its named fields get a parameter. */
  noteUnnamedFields({ name, schema }: Input): void {
    if (schema.additionalProperties && schema.properties)
      this.notes.add(`Only the named fields of ${name} are offered.`);
  }

  /** Something that cannot be sent stops the import if it is required, and is otherwise left out with a note. */
  leaveOut({ name, required }: Pick<Input, 'name' | 'required'>, why: string): void {
    if (required) throw invalid(`${name} ${why}.`);
    this.notes.add(`${name} is left out: it ${why}.`);
  }
}
