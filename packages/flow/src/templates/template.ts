import { isJsonObject, type Json, type JsonObject } from '../json/json.ts';
import { type Path, readPath } from '../json/paths.ts';
import type { Encoding } from './encodings.ts';
import type { Read } from './expressions.ts';
import { fillError, reasonOf } from './fill-errors.ts';
import { filters } from './filters.ts';
import { liquid } from './liquid.ts';
import { holds } from './operators.ts';
import { type ParsedText, parseText, type TextRead } from './parse-text.ts';
import { assertFits } from './sizes.ts';
import { type Allowance, TemplateContext, type TemplateScope } from './template-context.ts';

/** A JSON tree with Liquid in its strings, parsed once. Data that is filled in is never evaluated again. */
export interface Template<Result = Json> {
  /** What it reads, and at which place in the tree. Filling is sure to fail without what `isRequired`. */
  references(): (TextRead & { path: Path })[];
  /** The fields that it reads of the items of lists, through a loop's variable or a filter. */
  itemFields(): (Read & { path: Path })[];
  /** What is wrong with it, and stops its flow from being published. A stored version that has such a fault still runs. */
  faults(): { path: Path; detail: string }[];
  fill(scope: TemplateScope, allowance?: Allowance): Result;
}

/** The names of all filters, in the order of the alphabet. */
export const filterNames: readonly string[] = [...filters.keys()].sort();

/** A template that does not parse. */
export class TemplateSyntaxError extends Error {
  readonly path: Path;

  constructor(path: Path, cause: unknown) {
    super(`${reasonOf(cause)}.`);
    this.path = path;
  }
}

function textTemplate(path: Path, parse: () => ParsedText): Template {
  let parsed: ParsedText;
  try {
    parsed = parse();
  } catch (error) {
    throw new TemplateSyntaxError(path, error);
  }
  const reads = (ofItems: boolean): ReturnType<Template['references']> =>
    parsed.reads().flatMap((read) => ((read.kind === 'item') === ofItems ? [{ path, ...read }] : []));
  return {
    references: () => reads(false),
    itemFields: () => reads(true),
    faults: () => parsed.faults.map((fault) => ({ path, detail: `${fault}.` })),
    fill(scope, allowance = { characters: 0 }) {
      // Most templates only name a field. Liquid is needed when that is missing, or is computed, as `size` is.
      const found = parsed.field && readPath(scope.values, parsed.field);
      if (found !== undefined) return found;
      try {
        const value = parsed.fill(new TemplateContext(liquid, scope, allowance));
        if (typeof value === 'string' || Array.isArray(value)) allowance.characters += value.length;
        assertFits(allowance.characters);
        return value;
      } catch (error) {
        throw fillError(error, path);
      }
    },
  };
}

function partsOf(parts: Template[]): Omit<Template, 'fill'> {
  return {
    references: () => parts.flatMap((part) => part.references()),
    itemFields: () => parts.flatMap((part) => part.itemFields()),
    faults: () => parts.flatMap((part) => part.faults()),
  };
}

/** One template from several, for the keys of an object. */
export function objectTemplate(fields: [string, Template][]): Template<JsonObject> {
  // Copying a blank keeps a key named `__proto__` an own key, and is faster than building from entries.
  const blank: JsonObject = Object.fromEntries(fields.map(([key]) => [key, null]));
  return {
    ...partsOf(fields.map(([, field]) => field)),
    fill(scope, allowance = { characters: 0 }) {
      const object = { ...blank };
      for (const [key, field] of fields) object[key] = field.fill(scope, allowance);
      return object;
    },
  };
}

/** Parses a tree. `path` is where it stands in its node's config, for messages. */
export function compileTemplate(source: Json, path: Path, encoding: Encoding = 'value'): Template {
  if (typeof source === 'string' && /\{[{%]/.test(source)) return textTemplate(path, () => parseText(source, encoding));
  if (Array.isArray(source)) {
    const items = source.map((item, index) => compileTemplate(item, [...path, index], encoding));
    return {
      ...partsOf(items),
      fill: (scope, allowance = { characters: 0 }) => items.map((item) => item.fill(scope, allowance)),
    };
  }
  if (!isJsonObject(source)) return { ...partsOf([]), fill: () => source };
  return objectTemplate(
    Object.entries(source).map(([key, value]) => [key, compileTemplate(value, [...path, key], encoding)]),
  );
}

/** Parses a Liquid condition, with or without `{{ }}` around it. Only false, null and what is missing do not hold. */
export function compileCondition(source: string, path: Path): Template<boolean> {
  const expression = /^\s*\{\{(.*)\}\}\s*$/s.exec(source)?.[1] ?? source;
  const template = textTemplate(path, () => {
    if (/\{[{%]|\}\}/.test(expression)) throw new Error('Write a condition without {{ }}, as in input.total > 100');
    return parseText(`{{ ${expression} }}`, 'value', true);
  });
  return { ...template, fill: (scope, allowance) => holds(template.fill(scope, allowance)) };
}
