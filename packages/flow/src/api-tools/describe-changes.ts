import type { ApiParameter, ApiTool } from './api-tool.ts';

const settings = ['description', 'effect', 'idempotent', 'approval', 'followRedirects', 'timeout', 'shape'] as const;
const properties = ['class', 'argument', 'field', 'secret', 'required', 'description', 'schema', 'example'] as const;

function change(what: string, before: unknown, after: unknown, withValues: boolean): string[] {
  const [was, is] = [before, after].map((value) => JSON.stringify(value) ?? 'nothing');
  if (was === is) return [];
  return [withValues ? `${what}: ${was} → ${is}` : `${what} changed`];
}

function label({ name, in: place }: ApiParameter): string {
  return `${name} (${place})`;
}

/**
 * What differs between two states of an API tool, a line each. An example is quoted only `withExamples`: in a draft's
 * history it might later turn out to be a secret.
 */
export function describeChanges(before: ApiTool, after: ApiTool, withExamples: boolean): string[] {
  const earlier = new Map(before.parameters.map((parameter) => [parameter.id, parameter]));
  const kept = new Set(after.parameters.map(({ id }) => id));
  const outline = ({ request }: ApiTool): string =>
    JSON.stringify(request, (key, value) => (key === 'spelled' ? undefined : value));
  return [
    ...(outline(before) === outline(after) ? [] : ['The request changed']),
    ...settings.flatMap((name) => change(name, before[name], after[name], true)),
    ...before.parameters.filter(({ id }) => !kept.has(id)).map((parameter) => `Removed ${label(parameter)}`),
    ...after.parameters.flatMap((parameter) => {
      const old = earlier.get(parameter.id);
      if (!old) return [`Added ${label(parameter)} as ${parameter.class}`];
      return properties.flatMap((name) =>
        change(`${label(parameter)} ${name}`, old[name], parameter[name], name !== 'example' || withExamples),
      );
    }),
  ];
}
