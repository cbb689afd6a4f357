import { z } from 'zod';
import { variableNameFault } from '../code/names.ts';
import { orUndefined } from '../error.ts';
import { anyJson, isJsonObject } from '../json/json.ts';
import { limits } from '../limits.ts';
import { compileTemplate, objectTemplate } from '../templates/template.ts';
import { defineNode, stepPolicy } from './node-spec.ts';
import { errorPort, mainPort } from './ports.ts';

const NAME_A_ZONE = 'Name a time zone such as Europe/Berlin';

function isTimeZone(timeZone: string): boolean {
  return timeZone === 'UTC' || orUndefined(() => new Intl.DateTimeFormat('en', { timeZone })) !== undefined;
}

export const code = defineNode({
  title: 'Code',
  description: 'Computes a value in JavaScript.',
  icon: 'code-xml',
  config: z.strictObject({
    with: z
      .record(z.string(), anyJson)
      .default({})
      .meta({ title: 'Variables', description: 'What the code is given, by name.', widget: 'variables' }),
    source: z
      .string()
      .max(limits.codeCharacters)
      .meta({ title: 'JavaScript', description: 'The body of a function. Return the value.', widget: 'code' }),
    timeZone: z
      .string()
      .regex(/^[\w/+:-]+$/, NAME_A_ZONE)
      .refine(isTimeZone, NAME_A_ZONE)
      .default('UTC')
      .meta({ title: 'Time zone', description: 'The local time of Date and Intl.', advanced: true }),
    retry: stepPolicy.retry,
    timeout: z
      .number()
      .positive()
      .max(limits.longestCodeSeconds)
      .default(limits.codeSeconds)
      .meta({ title: 'Timeout (s)', advanced: true }),
  }),
  initial: { with: { data: '{{ input }}' }, source: 'return data;' },
  ports: () => [mainPort, errorPort],
  face: (config) => ({ summary: isJsonObject(config.with) ? Object.keys(config.with).join(', ') : '' }),
  plan({ with: given, source, timeZone, timeout }, check) {
    const names = Object.keys(given);
    const misnamed = names.filter(variableNameFault);
    for (const name of misnamed) check.error('invalid_config', ['with', name], variableNameFault(name) as string);
    for (const { severity, line, detail } of misnamed.length > 0 ? [] : (check.checkCode?.(source, names) ?? [])) {
      const report = severity === 'error' ? check.error : check.warn;
      report(severity === 'error' ? 'invalid_code' : 'doubtful_code', ['source'], `Line ${line}: ${detail}`);
    }
    const values = check.template(() =>
      objectTemplate(Object.entries(given).map(([name, value]) => [name, compileTemplate(value, ['with', name])])),
    );
    return { script: { source, names, timeZone, seconds: timeout }, values };
  },
});
