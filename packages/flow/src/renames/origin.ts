import { picksItem, type Reference } from '../templates/expressions.ts';

/** Where a value comes from, as far as that is known without running anything. */
export interface Origin {
  /** The node that made it, and its path in that node's value. */
  reference?: Reference;
  /** The origin of one of its fields. Null stands for any item of a list. */
  at(key: Reference[number]): Origin;
}

export const unknownOrigin: Origin = { at: () => unknownOrigin };

export function listOrigin(item: Origin): Origin {
  return { at: (key) => (picksItem(key) ? item : unknownOrigin) };
}

export function originAt(origin: Origin, path: Reference): Origin {
  return path.reduce((outer: Origin, key) => outer.at(key), origin);
}

/** Whether a value is the one at a place, in which null stands for any item of a list. */
export function isAt({ reference }: Origin, place: Reference): boolean {
  return (
    reference?.length === place.length &&
    place.every((key, index) => (key === null ? picksItem(reference[index]) : key === reference[index]))
  );
}

/** The origin of what a filter gives. `key` is that of the field or the expression that it takes of each item. */
export function originAfter(filter: string, value: Origin, key: Origin): Origin {
  const name = filter.replace(/_exp$/, '');
  if (/^(where|reject|sort|sort_natural|uniq|compact|reverse|slice|concat|default)$/.test(name)) return value;
  if (/^(find|first|last)$/.test(name)) return value.at(null);
  if (name === 'map') return listOrigin(key);
  if (name !== 'group_by') return unknownOrigin;
  return listOrigin({ at: (field) => (field === 'name' ? key : field === 'items' ? value : unknownOrigin) });
}
