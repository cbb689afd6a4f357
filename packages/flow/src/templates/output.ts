import { type Context, type Emitter, type Output, toValue, toValueSync } from 'liquidjs';
import { BridleError } from '../error.ts';
import { asText, type Json, mapChildren } from '../json/json.ts';
import { formatPath } from '../json/paths.ts';
import { marker } from '../tools/markers.ts';
import { type Encoding, encode } from './encodings.ts';
import { isProtected, type Reference } from './expressions.ts';
import type { TemplateContext } from './template-context.ts';

/** What filters return as the journal would give it back, so that a resumed run sees the same value. */
function toJson(result: unknown): Json {
  const value: unknown = toValue(result) ?? null;
  if (typeof value === 'number' && !Number.isFinite(value)) throw new Error(`The result is ${value}, not a number`);
  return mapChildren(value as Json, toJson);
}

/** Lays a fault at the caller's door if the output reads only input, and keeps a protected value out of its message. */
function blame(error: unknown, reads: readonly Reference[]): unknown {
  const { name, message } = error as Error;
  if (name === 'UndefinedVariableError') return error;
  const names = reads.map((reference) => formatPath(reference.map((part) => part ?? '…'))).join(', ');
  if (reads.some(isProtected)) return new Error(`The value of ${names} does not suit its filters or its place`);
  const isCallers = reads.length > 0 && reads.every(([root]) => root === 'input');
  return isCallers ? new BridleError('invalid_input', `With ${names}: ${message}`) : error;
}

/** Makes one `{{ }}` encode its data when it is part of a text, and returns the way to read its value alone. */
export function prepareOutput(
  output: Output,
  reads: readonly Reference[],
  encoding: Encoding,
  lenient: boolean,
): (context: TemplateContext) => Json {
  const { value } = output;
  const lastFilter = value.filters.at(-1)?.name;
  const protectedBy = reads
    .filter(isProtected)
    .map((path) => path.slice(0, 2).join('.'))
    .join(',');

  const isMasked = ({ scope }: TemplateContext): boolean =>
    scope.masked === true && !protectedBy.split(',').every((name) => scope.visible?.has(name));

  const read = (context: TemplateContext): Json => {
    try {
      const result: unknown = toValue(toValueSync(value.value(context, lenient)));
      const json = lastFilter ? toJson(result) : ((result ?? null) as Json);
      if (!protectedBy) return json;
      context.scope.onProtected?.(protectedBy, json);
      return isMasked(context) ? marker(protectedBy) : json;
    } catch (error) {
      throw blame(error, reads);
    }
  };
  // biome-ignore lint/correctness/useYield: Liquid expects a generator
  output.render = function* (context: Context, emitter: Emitter): Generator<never, void> {
    const text = asText(read(context as TemplateContext));
    const isMarker = protectedBy && isMasked(context as TemplateContext);
    try {
      emitter.write(isMarker ? text : encode(encoding, text, emitter.buffer, lastFilter));
    } catch (error) {
      throw blame(error, reads);
    }
  };
  return read;
}
