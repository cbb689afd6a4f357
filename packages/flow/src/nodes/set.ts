import { z } from 'zod';
import { anyJson, asText, isJsonObject } from '../json/json.ts';
import { compileTemplate } from '../templates/template.ts';
import { defineNode, stepPolicy } from './node-spec.ts';
import { errorPort, mainPort } from './ports.ts';

export const set = defineNode({
  title: 'Set',
  description: 'Builds a value from earlier steps.',
  icon: 'variable',
  config: z.strictObject({
    value: anyJson.meta({ title: 'Value', description: 'Any JSON, with templates in its strings.', widget: 'value' }),
    ...stepPolicy,
  }),
  initial: { value: '{{ input }}' },
  ports: () => [mainPort, errorPort],
  face: ({ value }) => ({ summary: isJsonObject(value) ? Object.keys(value).join(', ') : asText(value) }),
  fields: ({ value }) => (isJsonObject(value) ? Object.keys(value) : undefined),
  describes: ({ value }, path) => ({ template: value, path }),
  plan: ({ value }, check) => ({ value: check.template(() => compileTemplate(value, ['value'])) }),
});
