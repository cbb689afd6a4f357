import { z } from 'zod';
import { anyJson, asText } from '../json/json.ts';
import { limits } from '../limits.ts';
import { compileCondition, compileTemplate } from '../templates/template.ts';
import { describeResults, passRate, passResult } from './each.ts';
import { defineNode, stepPolicy } from './node-spec.ts';
import { errorPort, mainPort } from './ports.ts';

export const repeat = defineNode({
  title: 'Repeat',
  description: 'Runs the nodes inside it until a condition holds. Each pass reads the result of the one before.',
  icon: 'repeat',
  doesWork: true,
  passFields: ['previous', 'index', 'result'],
  config: z.strictObject({
    result: passResult,
    until: z.string().min(1, 'Write a condition, such as page.body.next == nil').meta({
      title: 'Until',
      description: 'A condition, tested after each pass.',
      widget: 'condition',
      readsBody: true,
    }),
    initial: anyJson
      .default(null)
      .meta({ title: 'Before the first pass', description: 'What the first pass reads as previous.', widget: 'value' }),
    max: z
      .int()
      .min(1)
      .max(limits.passes)
      .default(100)
      .meta({ title: 'Most passes', description: 'Reaching it is a failure.' }),
    rate: passRate,
    ...stepPolicy,
  }),
  initial: { until: '' },
  ports: () => [mainPort, errorPort],
  face: ({ until }) => ({ summary: `until ${asText(until)}` }),
  fields: () => ['size', 'first', 'last'],
  describes: ({ result }, [field, ...path]) => describeResults(result, field === 'result' ? 0 : field, path),
  plan: ({ result, until, initial, max, rate }, check) => ({
    rate,
    max,
    initial: check.template(() => compileTemplate(initial, ['initial'])),
    result: check.template(() => compileTemplate(result, ['result']), check.inside),
    until: check.template(() => compileCondition(until, ['until']), check.inside),
  }),
});
