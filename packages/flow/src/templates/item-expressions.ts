import type { Json } from '../json/json.ts';
import { referencesOf } from './expressions.ts';
import type { Filter } from './filter.ts';
import { groupBy, selectors, toList } from './list-filters.ts';
import { type FieldPath, placesLike } from './lookup.ts';
import { holds } from './operators.ts';
import { type Evaluate, inArgument, type Position } from './position.ts';
import {
  type Chain,
  type FilterCall,
  isChain,
  isOperation,
  itemExpressionOf,
  plainPathOf,
  type Term,
  treeOf,
} from './syntax.ts';

/** A condition that begins as `item.field == value` holds only for the items that an index finds. */
function leadingEquality(term: Term | Chain, item: string): { field: FieldPath; value: Term } | undefined {
  if (isChain(term)) return term.filters.length === 0 ? leadingEquality(treeOf(term.initial.postfix), item) : undefined;
  if (!isOperation(term)) return undefined;
  if (term.operator === 'and') return leadingEquality(term.left, item);
  if (term.operator !== '==') return undefined;
  for (const [side, value] of [
    [term.left, term.right],
    [term.right, term.left],
  ]) {
    const [root, ...field] = plainPathOf(side) ?? [];
    const reads = isOperation(value) ? [] : referencesOf(value);
    if (root === item && reads.length > 0 && reads.every(([name]) => name !== item && name !== null))
      return { field, value };
  }
  return undefined;
}

/** Makes a filter such as `where_exp`, with its expression compiled. Undefined if that is not written out. */
export function compileItemFilter(call: FilterCall, outer: Position): Filter | undefined {
  const { item, chain } = itemExpressionOf(call) ?? {};
  if (!item || !chain) return undefined;
  const select = selectors[call.name.slice(0, -'_exp'.length)];
  const position = { ...inArgument(outer), items: [...outer.items, item], isCompared: !select };
  const evaluate = position.compile(chain, position);
  const equality = select && leadingEquality(chain, item);
  const wanted: Evaluate | undefined = equality && position.compile(equality.value, { ...position, isCompared: true });

  return function (value) {
    const { context } = this;
    const list = toList(value);
    const places =
      equality && list.length > 0 ? placesLike(context, list, equality.field, wanted?.(context)) : undefined;
    const locals: Record<string, Json> = Object.create(null);
    const evaluateOn = (each: Json): Json | undefined => {
      context.tick();
      locals[item] = each;
      return evaluate(context);
    };
    context.push(locals);
    const result = select
      ? select(list, { places, test: (place) => holds(evaluateOn(list[place] as Json)) })
      : groupBy(context, value, evaluateOn);
    context.pop();
    return result;
  };
}
