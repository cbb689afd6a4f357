import { isFile, isJsonObject, type Json, type Path } from '@bridle/flow';
import { valueAt } from '../../../flow/draft/config-paths.ts';

/** Something that a template can read. */
export interface DataField {
  path: Path;
  /** What schemas and settings say of its structure: objects, lists of one item, and null for the rest. */
  outline?: Json;
  /** What it was in the last test run, or is pinned to. */
  value?: Json;
}

const bareName = /^[A-Za-z_][\w-]*$/;

/** One step of a path, as a template spells it after what comes before. */
export function spellStep(step: string | number): string {
  if (typeof step === 'number') return `[${step}]`;
  if (bareName.test(step)) return `.${step}`;
  return `[${spellText(step)}]`;
}

/** A text in quotes. Braces would be taken for the template's own. */
export function spellText(text: string): string {
  return JSON.stringify(text).replaceAll('{', '\\u007b').replaceAll('}', '\\u007d');
}

/** A path as a template spells it: `order.items[0]["unit price"]`. */
export function spellPath([root, ...steps]: Path): string {
  return root + steps.map(spellStep).join('');
}

export function isList({ value, outline }: DataField): boolean {
  return Array.isArray(value ?? outline);
}

/** A field's field or item. A list has `first`, `last` and `size` too. */
export function fieldAt(field: DataField, step: string | number): DataField {
  const { outline, value } = field;
  const path = [...field.path, step];
  if (!isList(field)) return { path, outline: valueAt(outline, [step]), value: valueAt(value, [step]) };
  const items = Array.isArray(value) ? value : undefined;
  if (step === 'size') return { path, value: items?.length };
  const index = step === 'first' ? 0 : step === 'last' ? -1 : step;
  return typeof index === 'number' ? { path, outline: valueAt(outline, [0]), value: items?.at(index) } : { path };
}

/** The names or indexes inside a field. A list's first item stands for all while there are none. */
export function stepsInside(field: DataField): (string | number)[] {
  const { outline, value } = field;
  if (!isList(field)) return [...new Set([outline, value].filter(isJsonObject).flatMap(Object.keys))];
  return Array.isArray(value) && value.length > 0 ? [...value.keys()] : [0];
}

/** A field and those inside it, the shallowest first. A list's first item stands for all. */
export function* fieldsWithin(root: DataField): Generator<DataField> {
  const queue = [root];
  for (const field of queue) {
    yield field;
    for (const step of isList(field) ? [0] : stepsInside(field)) queue.push(fieldAt(field, step));
  }
}

/** A few words for a value, at no cost however large it is. */
export function glimpseOf(value: Json | undefined): string {
  if (Array.isArray(value)) return `list of ${value.length}`;
  if (isFile(value)) return `file ${value.name.slice(0, 80)}`;
  if (isJsonObject(value)) return '{…}';
  return typeof value === 'string' ? JSON.stringify(value.slice(0, 80)) : (JSON.stringify(value) ?? '');
}
