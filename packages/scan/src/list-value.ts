import { ITEM, type JsonObject, keepsItems, type ListStep, listStep, nameOf, totalName } from '@bridle/flow';
import { evaluate, type Read } from './evaluate.ts';
import { listOf, mixed, narrowed, objectOf, partOf, type Value } from './value.ts';

const UNBOUNDED = Number.POSITIVE_INFINITY;

/** A name with a dot in it may be a path or one field's, so it stands for all of the item. */
const fieldOf = (item: Value, field: string): Value => (/[.[]/.test(field) ? mixed([item]) : partOf(item, [field]));

function itemAfter(step: ListStep, item: Value, read: Read): Value {
  // As with a branch, what decides which items stay is not in them.
  if (keepsItems(step)) return item;
  if (step.type === 'batch') return listOf(item);
  if (step.type === 'pick') return objectOf(step.fields.map((each) => [nameOf(each), fieldOf(item, each.field)]));
  if (step.type === 'group')
    return objectOf([
      ...step.by.map((each): [string, Value] => [nameOf(each), fieldOf(item, each.field)]),
      ...step.totals.map((total): [string, Value] => {
        const isNumber = ['count', 'sum', 'average'].includes(total.of);
        return [totalName(total), isNumber ? narrowed(item) : mixed([fieldOf(item, total.field ?? '.')])];
      }),
    ]);
  const readWithItem: Read = ([root, ...path]) => (root === ITEM ? partOf(item, path) : read([root ?? null, ...path]));
  if (step.type === 'set') return mixed([item, evaluate(step.value, readWithItem)]);
  return mixed([item, ...('with' in step ? [evaluate(step.with, read)] : [])]);
}

/** What a list node's value holds. */
export function listValue(config: JsonObject, read: Read): Value {
  const items = evaluate(config.items, read);
  let item = partOf(items, [0]);
  let mostItems = items.mostItems ?? UNBOUNDED;
  for (const typed of Array.isArray(config.steps) ? config.steps : []) {
    // A flow with an unfinished step cannot run.
    const { data: step } = listStep.safeParse(typed);
    if (!step) continue;
    item = itemAfter(step, item, read);
    if (step.type === 'limit' && typeof step.count === 'number') mostItems = Math.min(mostItems, step.count);
    else if (step.type === 'group') mostItems = step.by.length > 0 ? mostItems : 1;
    else if (['split', 'join', 'compare'].includes(step.type) && !keepsItems(step)) mostItems = UNBOUNDED;
  }
  return listOf(item, mostItems);
}
