import { LiquidError } from 'liquidjs';
import { BridleError } from '../error.ts';
import { isJsonObject, type Json, type JsonObject } from '../json/json.ts';
import { formatPath, type Path, readPath } from '../json/paths.ts';
import { limits } from '../limits.ts';
import type { Encoding } from './encodings.ts';
import type { Reference } from './expressions.ts';
import { liquid } from './liquid.ts';
import { type ParsedText, parseText } from './parse-text.ts';
import { TemplateContext, type TemplateScope } from './template-context.ts';

/** A JSON tree with Liquid in its strings, parsed once. Data that is filled in is never evaluated again. */
export interface Template<Result = Json> {
  /** What it reads, and at which place in the tree. Filling is sure to fail without what `isRequired`. */
  references(): { path: Path; reference: Reference; isRequired: boolean; isExposed?: true }[];
  fill(scope: TemplateScope): Result;
}

/** A template that does not parse. */
export class TemplateSyntaxError extends Error {
  readonly path: Path;

  constructor(path: Path, cause: unknown) {
    super(`${reasonOf(cause)}.`);
    this.path = path;
  }
}

/** Liquid's own words for its limits do not say what they are. */
const limitReasons = new Map([
  ['parse length limit exceeded', `A template has at most ${limits.templateCharacters} characters`],
  ['template render limit exceeded', `Filling it took longer than the limit of ${limits.templateMilliseconds} ms`],
  ['memory alloc limit exceeded', `It makes far more than the limit of ${limits.valueCharacters} characters`],
]);

function reasonOf(error: unknown): string {
  const reason = (error as Error).message.replace(/, line:\d+, col:\d+$/, '').replace(/\.$/, '');
  return limitReasons.get(reason) ?? reason.charAt(0).toUpperCase() + reason.slice(1);
}

function fillError(error: unknown, path: Path): BridleError {
  const cause = error instanceof LiquidError ? (error.originalError ?? error) : error;
  const place = formatPath(path);
  const missing = /^undefined variable: (.*)$/s.exec((cause as Error).message)?.[1];
  if (missing !== undefined) {
    const why = missing.includes('.') ? 'which is missing' : 'which was skipped or has no value';
    const code = missing.startsWith('input.') ? 'invalid_input' : 'missing_value';
    return new BridleError(code, `${place} reads ${missing}, ${why}. Supply it, or give a "| default: …".`, {
      retryable: false,
    });
  }
  return new BridleError(
    cause instanceof BridleError ? cause.code : 'template_failed',
    `${place}: ${reasonOf(cause)}.`,
    { retryable: false },
  );
}

function textTemplate(path: Path, parse: () => ParsedText): Template {
  let parsed: ParsedText;
  try {
    parsed = parse();
  } catch (error) {
    throw new TemplateSyntaxError(path, error);
  }
  return {
    references: () => parsed.references().map((read) => ({ path, ...read })),
    fill(scope) {
      // Most templates only name a field. Liquid is needed when that is missing, or is computed, as `size` is.
      const found = parsed.field && readPath(scope.values, parsed.field);
      if (found !== undefined) return found;
      try {
        return parsed.fill(new TemplateContext(liquid, scope));
      } catch (error) {
        throw fillError(error, path);
      }
    },
  };
}

/** One template from several, for the keys of an object. */
export function objectTemplate(fields: [string, Template][]): Template<JsonObject> {
  // Copying a blank keeps a key named `__proto__` an own key, and is faster than building from entries.
  const blank: JsonObject = Object.fromEntries(fields.map(([key]) => [key, null]));
  return {
    references: () => fields.flatMap(([, field]) => field.references()),
    fill(scope) {
      const object = { ...blank };
      for (const [key, field] of fields) object[key] = field.fill(scope);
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
      references: () => items.flatMap((item) => item.references()),
      fill: (scope) => items.map((item) => item.fill(scope)),
    };
  }
  if (!isJsonObject(source)) return { references: () => [], fill: () => source };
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
  return { references: template.references, fill: (scope) => (template.fill(scope) ?? false) !== false };
}
