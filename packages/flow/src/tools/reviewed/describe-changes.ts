import { hidesFields, type Shape } from '../../shaping/shape.ts';
import type { ApiParameter } from './api-parameter.ts';
import type { ReviewedParts } from './settings.ts';

const settings = ['description', 'effect', 'idempotent', 'approval', 'followRedirects', 'timeout'] as const;
const properties = ['argument', 'field', 'secret', 'required', 'description', 'schema', 'example'] as const;
/** The studio's words, where they are not the field's name. */
const words: Record<string, string> = {
  followRedirects: 'follow redirects',
  argument: 'name for the model',
  field: 'customer field',
  schema: 'constraints',
};
const classNames = { ai: 'AI-fillable', customer: 'Customer', secret: 'Secret', fixed: 'Fixed' };
const freeText = new Set(['description', 'schema', 'example']);

export function change(what: string, before: unknown, after: unknown, withValues: boolean): string[] {
  const [was, is] = [before, after].map((value) =>
    typeof value === 'boolean' ? (value ? 'on' : 'off') : (JSON.stringify(value) ?? 'nothing'),
  );
  if (was === is) return [];
  return [withValues ? `${what}: ${was} → ${is}` : `${what} changed`];
}

function label({ name, in: place }: ApiParameter): string {
  return `${name} (${place})`;
}

function shapeLines(shape: Shape): string[] {
  const { show, limit, derive } = shape;
  return [
    ...(hidesFields(shape) ? [] : ['showing the whole reply']),
    ...show.map((path) => `showing ${path}`),
    ...Object.entries(limit).map(([path, most]) => `capping ${path || 'the list'} at ${most}`),
    ...Object.entries(derive).map(([name, { op, of }]) => `deriving ${name} as the ${op} of ${of || 'the list'}`),
  ];
}

function shapeChanges(before: Shape, after: Shape): string[] {
  const [was, is] = [new Set(shapeLines(before)), new Set(shapeLines(after))];
  return [
    ...[...was].filter((line) => !is.has(line)).map((line) => `No longer ${line}`),
    ...[...is].filter((line) => !was.has(line)).map((line) => `Now ${line}`),
  ];
}

/** What a reviewer has decided differently, a line each. */
export function describeReviewChanges(before: ReviewedParts, after: ReviewedParts, withText: boolean): string[] {
  const isQuoted = (name: string): boolean => withText || !freeText.has(name);
  const earlier = new Map(before.parameters.map((parameter) => [parameter.id, parameter]));
  const kept = new Set(after.parameters.map(({ id }) => id));
  return [
    ...settings.flatMap((name) => change(words[name] ?? name, before[name], after[name], isQuoted(name))),
    ...shapeChanges(before.shape, after.shape),
    ...before.parameters.filter(({ id }) => !kept.has(id)).map((parameter) => `Removed ${label(parameter)}`),
    ...after.parameters.flatMap((parameter) => {
      const old = earlier.get(parameter.id);
      if (!old) return [`Added ${label(parameter)} as ${classNames[parameter.class]}`];
      const [from, to] = [classNames[old.class], classNames[parameter.class]];
      return [
        ...(old.name === parameter.name ? [] : [`Renamed ${label(old)} to ${parameter.name}`]),
        ...(from === to ? [] : [`${label(parameter)}: ${from} → ${to}`]),
        ...properties.flatMap((name) =>
          change(`${label(parameter)} ${words[name] ?? name}`, old[name], parameter[name], isQuoted(name)),
        ),
      ];
    }),
  ];
}
