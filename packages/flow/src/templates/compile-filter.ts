import { toValueSync } from 'liquidjs';
import type { Json } from '../json/json.ts';
import { Decimal } from '../values/decimal.ts';
import { assertUnmasked } from '../values/refusals.ts';
import { referencesInFilter } from './expressions.ts';
import type { Filter } from './filter.ts';
import { filters } from './filters.ts';
import { compileItemFilter } from './item-expressions.ts';
import { listFilters, selectors } from './list-filters.ts';
import { arithmeticFilters } from './number-filters.ts';
import { compileOperand, type Evaluate, inArgument, type Position } from './position.ts';
import { isWorthRemembering, LastResult } from './remember.ts';
import { assertFits } from './sizes.ts';
import type { FilterCall } from './syntax.ts';
import type { TemplateContext } from './template-context.ts';

/** One filter of a chain, with its arguments. */
export type Step = (value: unknown, context: TemplateContext) => unknown;

/** A marker comes out of these as it went in. */
const keepingMarkers = ['parse_json', 'raw', 'size'];

function failing(fault: string, position: Position): Step {
  position.object(fault);
  return () => {
    throw new Error(fault);
  };
}

/** `default` reads its fallback only when it needs it, so that `a | default: b` works when b was skipped. */
function compileDefault({ args: [token] }: FilterCall, next: FilterCall | undefined, position: Position): Step {
  if (!token || Array.isArray(token)) return failing('"default" needs a value, as in default: "none"', position);
  const isLenient = next?.name === 'default';
  const fallback = position.compile(token, { ...inArgument(position), isLenient, isCompared: position.isCompared });
  return (value, context) => value ?? fallback(context);
}

function compileArguments({ name, args }: FilterCall, position: Position): Evaluate<unknown>[] {
  const compile = Object.hasOwn(selectors, name) ? compileOperand : position.compile;
  return args.map((argument) => {
    if (!Array.isArray(argument)) return compile(argument, inArgument(position));
    const value = position.compile(argument[1], inArgument(position));
    return (context) => [argument[0], value(context)];
  });
}

/** All that the expression of an `_exp` filter depends on besides its item, as far as that has a fixed name. */
function compileDependencies(call: FilterCall): Evaluate<unknown>[] {
  const reads = referencesInFilter(call).map(([root, ...keys]): Evaluate<unknown> => {
    // A loop's counter is one object that changes, and a computed name could be any.
    if (root === 'forloop' || root === null) return () => Symbol();
    const fixed = keys.includes(null) ? keys.slice(0, keys.indexOf(null)) : keys;
    return (context) => context.readInside(context.readName(root), fixed);
  });
  return [...reads, (context) => context.scope.now];
}

export function compileFilter(call: FilterCall, next: FilterCall | undefined, position: Position): Step {
  const { name } = call;
  if (name === 'default') return compileDefault(call, next, position);
  if (!filters.has(name)) return failing(`Undefined filter: ${name}`, position);
  const hasExpression = name.endsWith('_exp');
  const filter = hasExpression ? compileItemFilter(call, position) : (filters.get(name) as Filter);
  if (!filter) return failing(`"${name}" needs two quoted texts, as in ${name}: "item", "item.price > 5"`, position);

  const inputs = hasExpression ? compileDependencies(call) : compileArguments(call, position);
  const makesList = hasExpression || Object.hasOwn(listFilters, name);
  const takesDecimal = Object.hasOwn(arithmeticFilters, name);
  const refusesMarker = position.isCompared && !keepingMarkers.includes(name);
  let memory: LastResult | undefined;
  return (given, context) => {
    const value = (given instanceof Decimal && !takesDecimal ? given.toNumeric() : (given ?? null)) as Json;
    const rest = inputs.map((input) => input(context) ?? null) as Json[];
    if (refusesMarker) assertUnmasked(value);
    const apply = (): unknown => {
      const result: unknown = toValueSync(filter.call({ context }, value, ...rest));
      if (typeof result === 'string') assertFits(result.length);
      else if (makesList && Array.isArray(result)) context.memoryLimit.use(result.length);
      context.checkTime();
      return result;
    };
    if (!isWorthRemembering(value)) return apply();
    memory ??= new LastResult();
    return memory.get(context, value, rest, apply);
  };
}
