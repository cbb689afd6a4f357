import { Ajv2020, type ErrorObject, type ValidateFunction } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { RE2JS } from 're2js';
import { ExactInteger } from '../json/exact-integer.ts';
import type { Json, JsonSchema } from '../json/json.ts';
import { formatPath } from '../json/paths.ts';

// Users write the patterns and strangers the text, so matching must take linear time.
function linearRegExp(pattern: string): { test(text: string): boolean; toString(): string } {
  const compiled = RE2JS.compile(RE2JS.translateRegExp(pattern));
  return { test: (text) => compiled.matcher(text).find(), toString: () => pattern };
}

function createAjv(): Ajv2020 {
  const code = { regExp: Object.assign(linearRegExp, { code: 'linearRegExp' }) };
  const options = { strict: false, logger: false, useDefaults: true, ownProperties: true, code } as const;
  return addFormats(new Ajv2020({ ...options, validateSchema: false, meta: false }));
}

let metaSchemaChecker: Ajv2020 | undefined;
const validators = new WeakMap<JsonSchema, ValidateFunction>();

/** A plain copy, without the keywords that would pick another dialect or an asynchronous validator. */
function plainSchema({ $schema: _, $async: __, ...schema }: JsonSchema): object {
  return JSON.parse(JSON.stringify(schema));
}

function validatorOf(schema: JsonSchema): ValidateFunction {
  // An Ajv instance keeps all that it compiles and shares ids among it, so each schema gets its own.
  const validator = validators.get(schema) ?? createAjv().compile(plainSchema(schema));
  validators.set(schema, validator);
  return validator;
}

function describeError({ instancePath, keyword, params, message }: ErrorObject, subject: string): string {
  const parts = instancePath.split('/').slice(1);
  const path = parts.map((part) => (/^\d+$/.test(part) ? Number(part) : part.replace(/~1/g, '/').replace(/~0/g, '~')));
  const place = (...more: string[]): string => formatPath([subject, ...path, ...more]);
  if (keyword === 'required') return `${place(params.missingProperty)} is required.`;
  if (keyword === 'additionalProperties') return `${place(params.additionalProperty)} is not allowed.`;
  if (keyword === 'enum') return `${place()} must be one of ${JSON.stringify(params.allowedValues)}.`;
  return `${place()} ${message}.`;
}

/** Swaps each `ExactInteger` for a number that Ajv can judge, and collects the way back. */
function approximate(value: Json, undo: (() => void)[]): void {
  if (typeof value !== 'object' || value === null) return;
  const holder = value as Record<string, Json>;
  for (const key of Object.keys(holder)) {
    const item = holder[key] as Json;
    if (item instanceof ExactInteger) {
      holder[key] = Number(item);
      undo.push(() => {
        holder[key] = item;
      });
    } else approximate(item, undo);
  }
}

/** Says why a value does not fit a schema, calling it `subject`. The schema's defaults are written into the value. */
export function checkValue(schema: JsonSchema, value: Json, subject: string): string | undefined {
  const validate = validatorOf(schema);
  const undo: (() => void)[] = [];
  const box = [value];
  approximate(box, undo);
  const fits = validate(box[0]);
  for (const restore of undo) restore();
  const [error] = validate.errors ?? [];
  return fits || !error ? undefined : describeError(error, subject);
}

/** Says why a JSON Schema cannot be used. Nothing that it refers to is fetched. */
export function checkSchema(schema: JsonSchema): string | undefined {
  try {
    metaSchemaChecker ??= new Ajv2020({ strict: false, logger: false });
    const [error] = metaSchemaChecker.validateSchema(plainSchema(schema)) ? [] : (metaSchemaChecker.errors ?? []);
    if (error) return `This is not a JSON Schema: ${describeError(error, 'schema')}`;
    validatorOf(schema);
    return undefined;
  } catch (error) {
    return `This JSON Schema cannot be used: ${(error as Error).message}.`;
  }
}
