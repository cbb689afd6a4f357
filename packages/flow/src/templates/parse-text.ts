import { type Context, Output, Tag, type Template, TypeGuards, toValueSync, Value } from 'liquidjs';
import { asText, type Json } from '../json/json.ts';
import type { Encoding } from './encodings.ts';
import {
  checkExpression,
  isProtected,
  keepIntegersExact,
  makeDefaultsLazy,
  type Reference,
  referencesIn,
  referencesInFilter,
} from './expressions.ts';
import { liquid } from './liquid.ts';
import { prepareOutput } from './output.ts';
import type { TemplateContext } from './template-context.ts';

/** One string's Liquid, parsed. */
export interface ParsedText {
  /** `isRequired` when filling is sure to fail without it, and `isExposed` when no marker can take its place. */
  references(): { reference: Reference; isRequired: boolean; isExposed?: true }[];
  fill(context: TemplateContext): Json;
  /** The field whose value it is, if it is one `{{ }}` with no filter and nothing protected. */
  field?: string[];
}

function* descendants(templates: Template[]): Generator<Template> {
  for (const template of templates) {
    yield template;
    if (template.children) yield* descendants(toValueSync(template.children(false, true)));
  }
}

/** Checks and mends a tag's or an output's expressions, and returns what their filters read. */
function prepareExpressions(template: Template): Reference[] {
  const values = [...(template.arguments?.() ?? [])].filter((argument) => argument instanceof Value);
  for (const value of values) {
    checkExpression(value.initial.postfix);
    keepIntegersExact([...value.initial.postfix, ...value.filters.flatMap(({ args }) => args)]);
    makeDefaultsLazy(value);
    if (template instanceof Tag && template.name === 'assign') {
      // Liquid would assign null for a missing field.
      const evaluate = value.value.bind(value);
      value.value = (context: Context): ReturnType<Value['value']> => evaluate(context, false);
    }
  }
  return values.flatMap((value) => value.filters.flatMap(referencesInFilter));
}

function fieldOf({ value }: Output): string[] | undefined {
  const [token, ...others] = value.initial.postfix;
  if (others.length > 0 || !TypeGuards.isPropertyAccessToken(token)) return undefined;
  return token.literalPath as string[] | undefined;
}

/** The field that an output begins with, unless it has a default. */
function requiredBy(template: Template): string | undefined {
  if (!(template instanceof Output) || template.value.filters[0]?.name === 'default') return undefined;
  return JSON.stringify(fieldOf(template));
}

/** Parses a string's Liquid, with every `{{ }}` made to encode its data. `lenient` reads what is missing as null. */
export function parseText(source: string, encoding: Encoding, lenient: boolean = false): ParsedText {
  const templates = liquid.parse(source);
  const filterReferences: Reference[] = [];
  const exposed: Reference[] = [];
  let whole: ParsedText['fill'] | undefined;
  let field: ParsedText['field'];

  for (const template of descendants(templates)) {
    const inFilters = prepareExpressions(template);
    filterReferences.push(...inFilters);
    const reads = (): Reference[] => [...referencesIn([template]), ...inFilters];
    if (template instanceof Output) {
      const read = prepareOutput(template, reads(), encoding, lenient);
      if (templates.length > 1 || templates[0] !== template) continue;
      whole = read;
      if (template.value.filters.length === 0 && !reads().some(isProtected)) field = fieldOf(template);
    } else if (
      template instanceof Tag &&
      ['assign', 'capture', 'for'].includes(template.name) &&
      reads().some(isProtected)
    ) {
      if (reads().some(([root]) => root === 'secrets'))
        throw new Error(`A secret cannot pass through "${template.name}". Write it with {{ }}`);
      exposed.push(...reads().filter(isProtected));
    }
  }

  const references: ParsedText['references'] = () => {
    const required = new Set(lenient ? [] : templates.map(requiredBy));
    const all = [...referencesIn(templates), ...filterReferences];
    const isExposed = ([root, name]: Reference): boolean =>
      root === 'customer' && exposed.some((other) => other[1] === name);
    return all.map((reference) => ({
      reference,
      isRequired: required.has(JSON.stringify(reference)),
      ...(isExposed(reference) && { isExposed: true }),
    }));
  };
  const readWhole = whole;
  if (readWhole && (encoding === 'value' || encoding === 'address')) return { references, fill: readWhole, field };
  if (readWhole && encoding !== 'html') return { references, fill: (context) => asText(readWhole(context)) };
  return { references, fill: (context) => liquid.renderSync(templates, context) };
}
