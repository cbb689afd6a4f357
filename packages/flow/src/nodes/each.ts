import { z } from 'zod';
import { anyJson, asText, type Json } from '../json/json.ts';
import { limits } from '../limits.ts';
import { picksItem, type Reference } from '../templates/expressions.ts';
import { compileTemplate } from '../templates/template.ts';
import { type Description, defineNode, stepPolicy } from './node-spec.ts';
import { errorPort, mainPort } from './ports.ts';

/** What one pass of a container gives. */
export const passResult = anyJson
  .default(null)
  .meta({ title: 'Result of a pass', description: 'May read the nodes inside.', widget: 'value', readsBody: true });

export const passRate = z
  .number()
  .positive()
  .max(limits.passesPerMinute)
  .optional()
  .meta({ title: 'Passes a minute', description: 'At most, evenly spaced. For an API that limits its callers.' });

/** A container's value is a list of its passes' results. A pass that failed has an `error` instead. */
export function describeResults(
  result: Json | undefined,
  item: Reference[number] | undefined,
  path: Reference,
): Description | undefined {
  return picksItem(item) && path[0] !== errorPort.id ? { template: result, path } : undefined;
}

export const each = defineNode({
  title: 'For each',
  description: 'Runs the nodes inside it once for each item of a list.',
  icon: 'list-ordered',
  doesWork: true,
  passFields: ['item', 'index'],
  config: z.strictObject({
    items: anyJson.meta({ title: 'Items', description: 'A list.', widget: 'value' }),
    result: passResult,
    concurrency: z
      .int()
      .min(1)
      .max(limits.concurrentSteps)
      .default(1)
      .meta({ title: 'At once', description: 'Results keep their order.' }),
    rate: passRate,
    onError: z
      .enum(['fail', 'collect'])
      .default('fail')
      .meta({ title: 'When a pass fails', description: 'Fail at once, or put {error} in its place and go on.' }),
    ...stepPolicy,
  }),
  initial: { items: '{{ input.items }}' },
  ports: () => [mainPort, errorPort],
  face: ({ items }) => ({ summary: asText(items) }),
  fields: () => ['size', 'first', 'last'],
  describes: ({ items, result }, [field, ...path], isInside) =>
    isInside && field === 'item' ? { template: items, path: [null, ...path] } : describeResults(result, field, path),
  plan: ({ items, result, concurrency, rate, onError }, check) => ({
    rate,
    concurrency,
    onError,
    items: check.template(() => compileTemplate(items, ['items'])),
    result: check.template(() => compileTemplate(result, ['result']), check.inside),
  }),
});
