import { z } from 'zod';
import { isFile } from '../files/file-value.ts';
import { anyJson, asText } from '../json/json.ts';
import { compileTemplate } from '../templates/template.ts';
import { defineNode, stepPolicy } from './node-spec.ts';

/** The statuses that a flow may answer with. */
export const responseStatus = z.int().min(200).max(599);

/** Text is always sent in UTF-8. */
const responseType = /^[\w.+-]+\/[\w.+-]+(; ?charset=utf-8)?$/i;

export const respond = defineNode({
  title: 'Respond',
  description: 'Sets what the caller gets back.',
  icon: 'reply',
  isExit: true,
  config: z.strictObject({
    value: anyJson.meta({
      title: 'Output',
      description: 'Any JSON, with templates in its strings. A file is sent as its bytes.',
      widget: 'value',
    }),
    status: z
      .union([responseStatus, z.string().includes('{')], 'Must be a number from 200 to 599, or a template')
      .optional()
      .meta({ title: 'HTTP status', description: '200, if left out.', widget: 'value', advanced: true }),
    type: z.string().regex(responseType, 'Must be a media type, such as text/csv').optional().meta({
      title: 'Media type',
      description: 'Sends a text bare under this type, such as text/csv, and not as JSON.',
      advanced: true,
    }),
    ...stepPolicy,
  }),
  initial: { value: '{{ input }}' },
  ports: () => [],
  face: ({ value }) => ({ summary: isFile(value) ? value.name : asText(value) }),
  describes: ({ value }, path) => ({ template: value, path }),
  plan: ({ value, status = 200, type }, check) => ({
    type,
    value: check.template(() =>
      compileTemplate(value, ['value'], /[/+](html|xml)\b/i.test(type ?? '') ? 'html' : undefined),
    ),
    status: check.template(() => compileTemplate(status, ['status'])),
  }),
});
