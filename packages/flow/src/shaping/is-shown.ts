import { picksItem, type Reference } from '../templates/expressions.ts';
import { hidesFields, type Shape, topLevelListKey } from './shape.ts';
import { type ShapeNode, shapeTree } from './shape-tree.ts';

type ReferencePath = Readonly<Reference>;

function reaches(node: ShapeNode | undefined, [part, ...rest]: ReferencePath): boolean {
  if (!node || !(node.isOpen || node.passesScalars || node.passesList || node.passesObject)) return false;
  if (node.isOpen || part === undefined) return true;
  if (part === null && [...node.fields.values()].some((field) => reaches(field, rest))) return true;
  if (reaches(node.fields.get(String(part)), rest)) return true;
  // An object's `size` is left out: it would quietly count keys in place of a hidden field of that name.
  if (part === 'size') return rest.length === 0 && (node.passesList || node.passesScalars);
  if (!picksItem(part)) return false;
  return reaches(node.items, rest) || (node.passesScalars && rest.every((next) => next === 'size' || next === null));
}

/** Whether a reference into the shaped reply, such as `['items', 0, 'name']`, can have a value. */
export function isShown(shape: Shape, path: ReferencePath): boolean {
  const [first, ...rest] = path;
  if (!hidesFields(shape) || first === undefined || first === null) return true;
  if (Object.hasOwn(shape.derive, first)) return rest.length === 0;
  const root = shapeTree(shape);
  if (Object.keys(shape.derive).length === 0) return reaches(root, path);
  const asList = first === topLevelListKey && reaches({ ...root, fields: new Map(), passesObject: false }, rest);
  return asList || reaches({ ...root, items: undefined, passesList: false }, path);
}
