import { type Context, type Emitter, Output, Tag, type Template, toValue, toValueSync, Value } from 'liquidjs';
import { ExactInteger } from '../json/exact-integer.ts';
import { asText, type Json, mapValues } from '../json/json.ts';
import { marker } from '../tools/markers.ts';
import { type Encoding, encode, encodedByFilter } from './encodings.ts';
import { checkExpression, makeDefaultsLazy, type Reference, referencesIn, referencesInFilter } from './expressions.ts';
import { liquid } from './liquid.ts';
import type { TemplateContext } from './template-context.ts';

/** One string's Liquid, parsed. */
export interface ParsedText {
  references(): Reference[];
  fill(context: TemplateContext): Json;
}

/** Whether a reference is to a secret or a customer value. */
export function isProtected([root]: Reference): boolean {
  return root === 'secrets' || root === 'customer';
}

function* descendants(templates: Template[]): Generator<Template> {
  for (const template of templates) {
    yield template;
    if (template.children) yield* descendants(toValueSync(template.children(false, true)));
  }
}

/** What filters return as the journal would give it back, so that a resumed run sees the same value. */
function toJson(result: unknown): Json {
  const value: unknown = toValue(result) ?? null;
  if (typeof value === 'number' && !Number.isFinite(value)) throw new Error(`The result is ${value}, not a number`);
  if (typeof value !== 'object' || value === null || value instanceof ExactInteger) return value as Json;
  return Array.isArray(value) ? value.map(toJson) : mapValues(value as Record<string, unknown>, toJson);
}

function outputReader(output: Output, protectedBy: Reference[], lenient: boolean): ParsedText['fill'] {
  const { value } = output;
  const isPlain = value.filters.length === 0;
  const reference = protectedBy.map((path) => path.slice(0, 2).join('.')).join(',');
  return (context) => {
    const result: unknown = toValue(toValueSync(value.value(context, lenient)));
    const json = isPlain ? ((result ?? null) as Json) : toJson(result);
    if (!reference) return json;
    context.scope.onProtected?.(reference, json);
    return context.scope.masked ? marker(reference) : json;
  };
}

/** Checks and mends a tag's or an output's expressions, and returns what their filters read. */
function prepareExpressions(template: Template): Reference[] {
  const values = [...(template.arguments?.() ?? [])].filter((argument) => argument instanceof Value);
  for (const value of values) {
    checkExpression(value.initial.postfix);
    makeDefaultsLazy(value);
    if (template instanceof Tag && template.name === 'assign') {
      // Liquid would assign null for a missing field.
      const evaluate = value.value.bind(value);
      value.value = (context: Context): ReturnType<Value['value']> => evaluate(context, false);
    }
  }
  return values.flatMap((value) => value.filters.flatMap(referencesInFilter));
}

/** Parses a string's Liquid, with every `{{ }}` made to encode its data. `lenient` reads what is missing as null. */
export function parseText(source: string, encoding: Encoding, lenient: boolean = false): ParsedText {
  const templates = liquid.parse(source);
  const mayBeProtected = /secrets|customer/.test(source);
  const filterReferences: Reference[] = [];
  let whole: ParsedText['fill'] | undefined;

  for (const template of descendants(templates)) {
    const inFilters = prepareExpressions(template);
    filterReferences.push(...inFilters);
    const protectedBy = mayBeProtected ? [...referencesIn([template]), ...inFilters].filter(isProtected) : [];
    if (protectedBy.length && template instanceof Tag && ['assign', 'capture', 'for'].includes(template.name)) {
      throw new Error(`A secret or customer value cannot pass through "${template.name}". Write it with {{ }}`);
    }
    if (!(template instanceof Output)) continue;
    const read = outputReader(template, protectedBy, lenient);
    if (templates.length === 1 && templates[0] === template) whole = read;
    const isEncoded = encodedByFilter[encoding].includes(template.value.filters.at(-1)?.name ?? '');
    const isMasked = ({ scope }: TemplateContext): boolean => protectedBy.length > 0 && scope.masked === true;
    // biome-ignore lint/correctness/useYield: Liquid expects a generator
    template.render = function* (context: Context, emitter: Emitter): Generator<never, void> {
      const text = asText(read(context as TemplateContext));
      emitter.write(isEncoded || isMasked(context as TemplateContext) ? text : encode(encoding, text, emitter.buffer));
    };
  }

  const references = (): Reference[] => [...referencesIn(templates), ...filterReferences];
  const readWhole = whole;
  if (readWhole && encoding === 'value') return { references, fill: readWhole };
  if (readWhole && encoding !== 'html') return { references, fill: (context) => asText(readWhole(context)) };
  return { references, fill: (context) => liquid.renderSync(templates, context) };
}
