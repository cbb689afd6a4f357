import { filters as standardFilters } from 'liquidjs';
import { ExactInteger } from '../json/exact-integer.ts';
import { asText, type Json } from '../json/json.ts';
import { parseForeignJson } from '../json/parse-json.ts';
import { encodeSegment } from './encodings.ts';
import { markdownToHtml } from './markdown.ts';
import type { TemplateContext } from './template-context.ts';

type Filter = (this: { context: TemplateContext }, value: Json, ...rest: Json[]) => unknown;

type Mended = 'plus' | 'minus' | 'times' | 'modulo' | 'date' | 'join' | 'append' | 'prepend';

const standard = standardFilters as unknown as Record<Mended, Filter>;

function asInteger(value: Json | undefined): bigint | undefined {
  if (value instanceof ExactInteger) return value.valueOf();
  if (typeof value === 'number') return Number.isSafeInteger(value) ? BigInt(value) : undefined;
  return typeof value === 'string' && /^-?\d{1,4096}$/.test(value) ? BigInt(value) : undefined;
}

/** Arithmetic that is exact on integers of any size, and Liquid's own on everything else. */
function exact(inexact: Filter, operation: (left: bigint, right: bigint) => bigint): Filter {
  return function (value, operand = null) {
    const left = asInteger(value);
    const right = asInteger(operand);
    if (left === undefined || right === undefined) return inexact.call(this, value, operand);
    const result = operation(left, right);
    this.context.memoryLimit.use(result.toString(16).length ** 2);
    return ExactInteger.from(result);
  };
}

/** Liquid would write an object as `[object Object]`. */
function onText(filter: Filter): Filter {
  return function (...values) {
    const [text = '', ...rest] = values.map(asText);
    return filter.call(this, text, ...rest);
  };
}

/** The filters that Bridle adds to Liquid's, or mends. */
export const filters: Record<string, Filter> = {
  flatten: (value) => (Array.isArray(value) ? (value as unknown[]).flat(Number.POSITIVE_INFINITY) : value),
  parse_json: (value) => (typeof value === 'string' ? parseForeignJson(value, 'The text') : value),
  markdown: (value) => markdownToHtml(asText(value)),
  path: (value) => asText(value).split('/').map(encodeSegment).join('/'),
  default: (value, fallback) => value ?? fallback,
  plus: exact(standard.plus, (left, right) => left + right),
  minus: exact(standard.minus, (left, right) => left - right),
  times: exact(standard.times, (left, right) => left * right),
  modulo: exact(standard.modulo, (left, right) => ((left % right) + right) % right),
  append: onText(standard.append),
  prepend: onText(standard.prepend),
  join(value, ...rest) {
    return standard.join.call(this, Array.isArray(value) ? value.map(asText) : value, ...rest);
  },
  // "now" is the step's recorded start, so that a resumed step renders what was approved.
  date(value, ...rest) {
    const moment = value === 'now' || value === 'today' ? new Date(this.context.scope.now).toISOString() : value;
    return standard.date.call(this, moment, ...rest);
  },
};
