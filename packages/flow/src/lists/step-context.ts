import { finalFailure } from '../error.ts';
import { isJsonObject, type Json, type JsonObject } from '../json/json.ts';
import { limits } from '../limits.ts';
import { sizeOf } from '../templates/sizes.ts';
import type { TemplateScope } from '../templates/template-context.ts';
import { describeValue } from '../values/refusals.ts';
import type { Pausable } from '../yielding.ts';
import type { Fields } from './fields.ts';
import type { PlannedStep } from './plan-step.ts';
import type { ListStepType, StepOf } from './steps.ts';

/** What a step works on. */
export interface StepContext extends Omit<PlannedStep, 'step'> {
  items: Json[];
  fields: Fields;
  optional: readonly string[];
  scope: TemplateScope;
}

/** A step never changes the items that it is given, and passes on those that it keeps without copying them. */
export type RunStep<Type extends ListStepType> = (step: StepOf<Type>, context: StepContext) => Pausable<Json[]>;

/** Quick items are taken many at a time, since a pause costs more than one of them. */
const MOST_AT_ONCE = 64;

/** A failure at one item, which a person counts from 1. */
export class ItemError extends Error {
  readonly number: number;

  constructor(index: number, cause: unknown) {
    super((cause as Error).message, { cause });
    this.number = index + 1;
  }
}

/** Visits each item, with pauses. One whose cost a template decides is visited on its own, with `atOnce` at 1. */
export function* visit(
  items: readonly Json[],
  work: (item: Json, index: number) => void,
  atOnce: number = MOST_AT_ONCE,
): Pausable<void> {
  for (let index = 0; index < items.length; index++) {
    try {
      work(items[index] as Json, index);
    } catch (error) {
      throw new ItemError(index, error);
    }
    if ((index + 1) % atOnce === 0) yield;
  }
}

/** The result of a step that can give far more than it was given. It refuses as soon as that is too large. */
export class BoundedList {
  readonly items: Json[] = [];
  #size = 0;

  push(item: Json): void {
    this.#size += sizeOf(item) + 1;
    if (this.#size > limits.valueCharacters)
      throw finalFailure('value_too_large', `The list grows past the limit of ${limits.valueCharacters} characters.`);
    this.items.push(item);
  }
}

export function asObject(item: Json): JsonObject {
  if (isJsonObject(item)) return item;
  throw new Error(`It is ${describeValue(item)}, which has no fields. Pick fields first, to give it a name.`);
}

/** A setting that must be a list. */
export function asList(value: Json, setting: string): Json[] {
  if (Array.isArray(value)) return value;
  const inside = isJsonObject(value) && Object.keys(value).find((key) => Array.isArray(value[key]));
  const hint = inside ? ` Its field "${inside}" is one.` : '';
  throw finalFailure('invalid_items', `${setting} must be a list, and is ${describeValue(value)}.${hint}`);
}
