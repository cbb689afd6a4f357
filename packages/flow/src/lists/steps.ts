import { z } from 'zod';
import { anyJson } from '../json/json.ts';
import { limits } from '../limits.ts';

/** What a step's own templates call the item at hand. */
export const ITEM = 'item';
/** In place of a field's name: the item itself. */
export const WHOLE_ITEM = '.';

const field = z.string('Choose a field').min(1, 'Choose a field');
const name = z.string('Give it a name').min(1, 'Give it a name');
const named = z.strictObject({ field, as: name.optional() });
const some = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> => z.array(item).max(limits.listStepFields);
const atLeastOne = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> => some(item).min(1, 'Add a field');
const count = (least: number): z.ZodType<number | string> => {
  const error = `Write a whole number from ${least}, or a template`;
  return z.union([z.int().min(least, error), z.string().regex(/\{[{%]/, error)], error);
};
const otherList = {
  with: anyJson.refine((list) => list !== '', 'Choose the other list'),
  on: atLeastOne(z.strictObject({ field, other: field })),
};

export const totalKinds = ['count', 'sum', 'average', 'least', 'most', 'list'] as const;

const total = z
  .strictObject({ of: z.enum(totalKinds), field: field.optional(), as: name.optional() })
  .refine(({ of, field }) => of === 'count' || field !== undefined, { error: 'Choose a field', path: ['field'] });

export const listStep = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('filter'), where: z.string().min(1, 'Write a condition') }),
  z.strictObject({
    type: z.literal('sort'),
    by: atLeastOne(z.strictObject({ field, descending: z.boolean().optional() })),
  }),
  z.strictObject({ type: z.literal('limit'), count: count(0), from: z.enum(['start', 'end']).optional() }),
  z.strictObject({ type: z.literal('unique'), by: some(z.strictObject({ field })).default([]) }),
  z.strictObject({ type: z.literal('pick'), fields: atLeastOne(named) }),
  z.strictObject({ type: z.literal('rename'), fields: atLeastOne(z.strictObject({ field, as: name })) }),
  z.strictObject({ type: z.literal('set'), as: name, value: anyJson }),
  z.strictObject({ type: z.literal('split'), field, fields: some(named).default([]) }),
  z.strictObject({ type: z.literal('group'), by: some(named).default([]), totals: some(total).default([]) }),
  z.strictObject({ type: z.literal('batch'), size: count(1) }),
  z.strictObject({
    type: z.literal('join'),
    ...otherList,
    as: name.optional(),
    unmatched: z.enum(['keep', 'drop', 'fail']).optional(),
    several: z.enum(['fail', 'first', 'each']).optional(),
  }),
  z.strictObject({
    type: z.literal('compare'),
    ...otherList,
    keep: z.enum(['new', 'known', 'changed', 'gone']).default('new'),
  }),
]);

export type ListStep = z.output<typeof listStep>;
export type ListStepType = ListStep['type'];
export type StepOf<Type extends ListStepType> = Extract<ListStep, { type: Type }>;
export type NamedField = z.output<typeof named>;
export type Total = z.output<typeof total>;

export const listStepTitles: Record<ListStepType, string> = {
  filter: 'Filter',
  sort: 'Sort',
  limit: 'Limit',
  unique: 'Remove duplicates',
  pick: 'Pick fields',
  rename: 'Rename fields',
  set: 'Add a field',
  split: 'Split out',
  group: 'Group and total',
  batch: 'Batch',
  join: 'Join another list',
  compare: 'Compare with another list',
};

/** Whether a step, as it was typed, only chooses among the items or orders them. */
export function keepsItems({ type, keep }: { type?: unknown; keep?: unknown }): boolean {
  return ['filter', 'sort', 'limit', 'unique'].includes(String(type)) || (type === 'compare' && keep !== 'gone');
}

/** The name that a field has in a step's result. */
export function nameOf({ field, as }: NamedField): string {
  return as ?? (field === WHOLE_ITEM ? 'value' : field.replace(/^.*[^\s.]\.(?=[^\s.]+$)/, ''));
}

export function totalName({ of, field, as }: Total): string {
  return as ?? (field === undefined ? of : `${of}_${nameOf({ field })}`);
}

/** The names that a step gives, each with its place in the step. */
export function namesGivenBy(step: ListStep): { name: string; path: (string | number)[] }[] {
  const at = (key: string, names: string[]): ReturnType<typeof namesGivenBy> =>
    names.map((name, index) => ({ name, path: [key, index] }));
  if (step.type === 'group') return [...at('by', step.by.map(nameOf)), ...at('totals', step.totals.map(totalName))];
  return 'fields' in step ? at('fields', step.fields.map(nameOf)) : [];
}
