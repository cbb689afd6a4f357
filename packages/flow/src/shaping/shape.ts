import { z } from 'zod';
import { toBridleError } from '../error.ts';
import { eachItem, type FieldPath, parseFieldPath } from './field-path.ts';

const derivedField = z.strictObject({ op: z.enum(['count', 'sum', 'avg', 'min', 'max']), of: z.string() });
export type DerivedField = z.output<typeof derivedField>;

const derivedFields = z.record(z.string(), derivedField);

/** A record would drop this name in silence, and a shape that lost its only field would hide nothing. */
function refuseLostName(fields: z.input<typeof derivedFields>, context: z.RefinementCtx): unknown {
  if (Object.hasOwn(fields ?? {}, '__proto__')) context.addIssue('A derived field cannot be called __proto__');
  return fields;
}

const shapeFields = z.strictObject({
  show: z.array(z.string()).default([]).describe('Paths such as items[].name.'),
  limit: z.record(z.string(), z.int().nonnegative()).default({}).describe('The most items to keep, by a list’s path.'),
  derive: z.preprocess(refuseLostName, derivedFields).default({}).describe('Fields to add, computed over whole lists.'),
  hideRest: z.literal(true).optional().describe('Hides what is not shown or derived, even when nothing is.'),
});
export type Shape = z.output<typeof shapeFields>;

/** Where a reply that is a list goes, when derived fields stand beside it. */
export const topLevelListKey = 'items';

function checkShape({ show, limit, derive }: Shape, context: z.RefinementCtx): void {
  const refuse = (path: PropertyKey[], message: string): void => context.addIssue({ code: 'custom', path, message });
  function read(text: string, place: PropertyKey[]): FieldPath | undefined {
    try {
      return parseFieldPath(text);
    } catch (error) {
      refuse(place, toBridleError(error).message);
      return undefined;
    }
  }

  const firstSteps = new Set(show.map((text, index) => read(text, ['show', index])?.steps[0]));
  if (firstSteps.has(eachItem)) firstSteps.add(topLevelListKey);
  if (show.includes('')) refuse(['show', show.indexOf('')], 'A path cannot be empty. Write * to show everything');
  for (const text of Object.keys(limit)) {
    if (read(text, ['limit', text])?.isOpen) refuse(['limit', text], 'A cap is for one list, so its path has no *');
  }
  for (const [name, { of }] of Object.entries(derive)) {
    const place = ['derive', name];
    if (name.trim() === '') refuse(place, 'A derived field needs a name');
    if (firstSteps.has(name)) refuse(place, `“${name}” is shown already. Give the derived field another name`);
    if (read(of, [...place, 'of'])?.isOpen) refuse([...place, 'of'], 'A derived field reads one path, with no *');
  }
}

/** Which parts of a reply steps and models get. With nothing shown, derived or hidden, they get all of it. */
export const shape = shapeFields.superRefine(checkShape);

/** Whether only shown and derived fields pass. */
export function hidesFields({ show, derive, hideRest }: Shape): boolean {
  return hideRest === true || show.length > 0 || Object.keys(derive).length > 0;
}
