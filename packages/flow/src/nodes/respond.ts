import { z } from 'zod';
import { anyJson, asText } from '../json/json.ts';
import { compileTemplate } from '../templates/template.ts';
import { defineNode, stepPolicy } from './node-spec.ts';

/** The statuses that a flow may answer with. */
export const responseStatus = z.int().min(200).max(599);

export const respond = defineNode({
  title: 'Respond',
  description: 'Sets what the caller gets back.',
  icon: 'reply',
  isExit: true,
  config: z.strictObject({
    value: anyJson.meta({ title: 'Output', description: 'Any JSON, with templates in its strings.', widget: 'value' }),
    status: z
      .union([responseStatus, z.string().includes('{')], 'Must be a number from 200 to 599, or a template')
      .optional()
      .meta({ title: 'HTTP status', description: '200, if left out.', widget: 'value', advanced: true }),
    ...stepPolicy,
  }),
  initial: { value: '{{ input }}' },
  ports: () => [],
  face: ({ value }) => ({ summary: asText(value) }),
  describes: ({ value }, path) => ({ template: value, path }),
  plan: ({ value, status = 200 }, check) => ({
    value: check.template(() => compileTemplate(value, ['value'])),
    status: check.template(() => compileTemplate(status, ['status'])),
  }),
});
