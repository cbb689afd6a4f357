import { type JsonObject, type Part, percentEncode } from '@bridle/flow';
import { textOf } from './document.ts';
import type { Draft } from './draft.ts';
import { type Input, withheldInside } from './guess-class.ts';
import { allowsType, fieldsOf, itemsOf, withoutNull } from './schema-fields.ts';

export const headerName = /^[\w!#$%&'*+.^`|~-]+$/;

const separators = new Map([
  ['spaceDelimited', ' '],
  ['ssv', ' '],
  ['pipeDelimited', '|'],
  ['pipes', '|'],
  ['tsv', '\t'],
]);

/** How a list or an object is written. */
export interface Style {
  name: string;
  explode: boolean;
  separator: string;
}

/** The style of a parameter, or of a form field's `encoding`. */
export function styleOf(declared: JsonObject, isSwagger: boolean): Style {
  const name = textOf(isSwagger ? declared.collectionFormat : declared.style);
  const isForm = name === 'form' || (name === '' && declared.in !== 'path' && declared.in !== 'header');
  const explode = isSwagger ? name === 'multi' : (declared.explode ?? isForm) === true;
  return { name, explode, separator: separators.get(name) ?? ',' };
}

/** An input for each field of an object. A field is required only if the object is. */
export function fieldInputs(input: Input, nameOf: (key: string) => string): (Input & { key: string })[] {
  return fieldsOf(input.schema).map(({ key, schema, required }) => {
    // A default would otherwise bring along an object that nobody asked for.
    const { default: _, ...withoutDefault } = schema;
    const kept = input.required ? schema : withoutDefault;
    return { in: input.in, key, name: nameOf(key), schema: kept, required: required && input.required };
  });
}

/** The `name=value` items of a query or a form for one input. */
export function pairsOf(draft: Draft, given: Input, style: Style): Part[][] {
  const input = { ...given, schema: withoutNull(given.schema) };
  const { name, schema } = input;
  const lead = `${percentEncode(name)}=`;
  const isList = allowsType(schema, 'array');
  const separator = style.separator === ',' ? ',' : encodeURIComponent(style.separator);
  if (!isList && !allowsType(schema, 'object')) return [[lead, { parameter: draft.add(input), as: ['url'] }]];

  const hasObjects = itemsOf(schema).some((items) => allowsType(items, 'object'));
  if (style.name === 'deepObject') {
    if (withheldInside(input, false)) {
      draft.noteUnnamedFields(input);
      return fieldInputs(input, (key) => `${name}[${key}]`).flatMap((field) => pairsOf(draft, field, style));
    }
    const isFlatList = isList && !hasObjects && !allowsType(schema, 'object') && !name.endsWith('[]');
    return [[{ parameter: draft.add(input), as: [], pairs: isFlatList ? `${name}[]` : name }]];
  }
  if (isList && style.explode && !hasObjects) return [[{ parameter: draft.add(input), as: [], pairs: name }]];
  if (isList)
    return [[lead, { parameter: draft.add(input), as: ['url'], separator: style.explode ? `&${lead}` : separator }]];

  draft.noteUnnamedFields(input);
  const fields = fieldInputs(input, (key) => (style.explode ? key : `${name}.${key}`));
  if (fields.length === 0)
    draft.leaveOut(input, 'is an object with no named fields, which would let a model add any parameter');
  if (style.explode) return fields.flatMap((field) => pairsOf(draft, field, style));
  const items = fields.map((field): Part[] => [
    percentEncode(field.key),
    separator,
    { parameter: draft.add(field), as: ['url'] },
  ]);
  return [[{ before: lead, join: separator, items }]];
}
