import { z } from 'zod';
import { asText, isJsonObject } from '../json/json.ts';
import { compileCondition } from '../templates/template.ts';
import { defineNode, stepPolicy } from './node-spec.ts';
import { errorPort, mainPort, type Port } from './ports.ts';

export const elsePort: Port = { id: 'else', label: 'Everything else' };

export const branch = defineNode({
  title: 'Branch',
  description: 'Takes the first way out whose condition holds.',
  icon: 'split',
  config: z.strictObject({
    cases: z
      .array(
        z.strictObject({
          port: z.string().regex(/^[\w-]{1,64}$/, 'A port’s name has up to 64 letters, digits, _ and -'),
          when: z.string().min(1, 'Write a condition, such as input.total > 100'),
        }),
      )
      .meta({ title: 'Cases', description: 'Conditions, tried from the top.', widget: 'cases' }),
    ...stepPolicy,
  }),
  initial: { cases: [{ port: 'yes', when: 'input.message contains "?"' }] },
  ports({ cases }) {
    const own = (Array.isArray(cases) ? cases : []).filter(isJsonObject);
    return [...own.map(({ port, when }) => ({ id: asText(port), label: asText(when) })), elsePort, errorPort];
  },
  face: () => ({ summary: '' }),
  fields: () => ['port'],
  plan({ cases }, check) {
    const taken = new Set([elsePort.id, errorPort.id, mainPort.id]);
    return {
      cases: cases.map(({ port, when }, index) => {
        if (taken.has(port)) check.error('duplicate_port', ['cases', index, 'port'], `The name "${port}" is taken.`);
        taken.add(port);
        return { port, when: check.template(() => compileCondition(when, ['cases', index, 'when'])) };
      }),
    };
  },
});
