import { isJsonObject, type Json, type JsonObject, mapStrings, mapValues } from '../json/json.ts';
import { ITEM, keepsItems, nameOf, type Total, totalName } from '../lists/steps.ts';
import { type Origin, unknownOrigin } from './origin.ts';
import { type Renaming, renameInFieldName, renameInTemplate } from './template-renamer.ts';

/** The settings in which a field also names one of the result's, which must stay as later steps know it. */
const naming = ['pick.fields', 'split.fields', 'group.by', 'group.totals'];

/** Renames in a list node's steps. Their fields follow for as long as the items are those that came in. */
export function renameInSteps(
  { items, steps }: JsonObject,
  renaming: Renaming,
  originOf: (name: string) => Origin,
): Json {
  if (!Array.isArray(steps)) return steps ?? null;
  const itemOf = (list: Json | undefined): Origin =>
    typeof list === 'string' ? renameInTemplate(list, { names: [] }, originOf).origin.at(null) : unknownOrigin;
  let item = itemOf(items);

  const inField = (field: Json, origin: Origin): Json =>
    typeof field === 'string' ? renameInFieldName(field, origin, renaming).text : field;
  const inText = (text: string, locals?: Map<string, Origin>): string =>
    renameInTemplate(text, renaming, originOf, locals).text;
  const ofItem = (text: string): string => inText(text, new Map([[ITEM, item]]));

  function inEntry(entry: Json, step: JsonObject, setting: string): Json {
    if (!isJsonObject(entry)) return entry;
    const renamed = mapValues(entry, (value, key) =>
      key === 'field' ? inField(value, item) : key === 'other' ? inField(value, itemOf(step.with)) : value,
    );
    if (renamed.field === entry.field || !naming.includes(`${step.type}.${setting}`)) return renamed;
    return { ...renamed, as: entry.of ? totalName(entry as Total) : nameOf(entry as { field: string }) };
  }

  return steps.map((step) => {
    if (!isJsonObject(step)) return step;
    const renamed = mapValues(step, (value, key) => {
      if (key === 'where')
        return mapStrings(value, (text) => (text.includes('{{') ? ofItem(text) : ofItem(`{{ ${text} }}`).slice(3, -3)));
      if (key === 'value') return mapStrings(value, ofItem);
      if (key === 'field') return inField(value, item);
      if (/^(with|count|size)$/.test(key)) return mapStrings(value, (text) => inText(text));
      return Array.isArray(value) ? value.map((entry) => inEntry(entry, step, key)) : value;
    });
    item = originAfter(step, item, itemOf(step.with));
    return renamed;
  });
}

function originAfter(step: JsonObject, item: Origin, other: Origin): Origin {
  if (keepsItems(step)) return item;
  if (step.type === 'compare') return other;
  if (step.type === 'split') return renameInFieldName(String(step.field), item, { names: [] }).origin.at(null);
  if (step.type !== 'set' && step.type !== 'join') return unknownOrigin;
  return { at: (key) => (key === step.as ? other : item.at(key)) };
}
