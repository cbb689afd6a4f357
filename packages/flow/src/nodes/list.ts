import { z } from 'zod';
import { anyJson, asText, isJsonObject, type Json, type JsonObject } from '../json/json.ts';
import { limits } from '../limits.ts';
import { planStep } from '../lists/plan-step.ts';
import { keepsItems, type ListStepType, listStep, listStepTitles, namesGivenBy } from '../lists/steps.ts';
import { compileTemplate } from '../templates/template.ts';
import { describeResults } from './each.ts';
import { defineNode, stepPolicy } from './node-spec.ts';
import { errorPort, mainPort } from './ports.ts';

const typedSteps = (steps: Json | undefined): JsonObject[] => (Array.isArray(steps) ? steps.filter(isJsonObject) : []);

/** An item with the fields that these steps are sure to leave it, and no others. */
export function itemAfter(steps: Json | undefined): JsonObject | undefined {
  const { data: last } = listStep.safeParse(typedSteps(steps).findLast((step) => !keepsItems(step)));
  if (last?.type !== 'pick' && last?.type !== 'group') return undefined;
  return Object.fromEntries(namesGivenBy(last).map(({ name }) => [name, null]));
}

export const list = defineNode({
  title: 'List',
  description: 'Filters, sorts, groups, totals and joins a list, in steps that you pick.',
  icon: 'list-filter',
  config: z.strictObject({
    items: anyJson.refine((items) => items !== '', 'Choose a list').meta({ title: 'Items', widget: 'list' }),
    steps: z
      .array(listStep)
      .max(limits.listSteps)
      .default([])
      .meta({ title: 'Steps', description: 'Each works on the result of the one above.', widget: 'list-steps' }),
    optional: z.array(z.string()).default([]).meta({
      title: 'Optional fields',
      description: 'Those that all items may lack. Any other that no item has is taken for a misspelling.',
      advanced: true,
    }),
    ...stepPolicy,
  }),
  initial: { items: '', steps: [] },
  ports: () => [mainPort, errorPort],
  face: ({ items, steps }) => ({
    summary:
      typedSteps(steps)
        .map(({ type }) => listStepTitles[type as ListStepType]?.replace(/ (and total|(with )?another list)$/, ''))
        .join(', ') || asText(items),
  }),
  fields: () => ['size', 'first', 'last'],
  describes({ items, steps }, [field, ...path]) {
    if (typedSteps(steps).every(keepsItems)) return describeResults(items, field, [null, ...path]);
    const item = itemAfter(steps);
    return item && describeResults(item, field, path);
  },
  plan: ({ items, steps, optional }, check) => ({
    optional,
    items: check.template(() => compileTemplate(items, ['items'])),
    steps: steps.map((step, index) => planStep(step, ['steps', index], check)),
  }),
});
