import { isContainer, isJsonObject, type Json, type JsonObject } from '../json/json.ts';
import { deriveFrom } from './derive-value.ts';
import { eachItem, parseFieldPath } from './field-path.ts';
import { setField } from './set-field.ts';
import { hidesFields, type Shape, topLevelListKey } from './shape.ts';
import { type ShapeNode, shapeTree } from './shape-tree.ts';

/** All of a value, with its lists capped. */
function capped(value: Json, node: ShapeNode | undefined): Json {
  if (!node) return value;
  if (Array.isArray(value)) return value.slice(0, node.limit).map((item) => capped(item, node.items));
  if (!isJsonObject(value) || node.fields.size === 0) return value;
  const copy = { ...value };
  for (const [key, child] of node.fields) {
    if (Object.hasOwn(value, key)) setField(copy, key, capped(value[key] as Json, child));
  }
  return copy;
}

function shownItems(list: Json[], node: ShapeNode): Json[] | undefined {
  if (node.passesScalars && !list.some(isContainer)) return list.slice(0, node.limit);
  if (!node.passesList) return undefined;
  // An item of another structure becomes null, so that the others keep their places.
  return list.slice(0, node.limit).map((item) => shown(item, node.items as ShapeNode) ?? null);
}

/** What passes of a value, in the reply's order. Undefined when nothing does. */
function shown(value: Json, node: ShapeNode): Json | undefined {
  if (node.isOpen) return capped(value, node);
  if (Array.isArray(value)) return shownItems(value, node);
  if (!isJsonObject(value)) return node.passesScalars ? value : undefined;
  if (!node.passesObject) return undefined;
  const copy: JsonObject = {};
  for (const key of Object.keys(value)) {
    const child = node.fields.get(key);
    const field = child && shown(value[key] as Json, child);
    if (field !== undefined) setField(copy, key, field);
  }
  return copy;
}

/** Makes the function that shapes a reply. It fails closed, and leaves the reply as it was. */
export function compileShape(shape: Shape): (body: Json) => Json {
  if (!hidesFields(shape) && Object.keys(shape.limit).length === 0) return (body) => body;
  const root = shapeTree(shape);
  if (!hidesFields(shape)) return (body) => capped(body, root);
  const derived = Object.entries(shape.derive).map(([name, { op, of }]) => ({ name, op, of, ...parseFieldPath(of) }));
  const derivesFrom = (body: Json): boolean =>
    derived.some(({ steps: [first = eachItem] }) => (first === eachItem) === Array.isArray(body));

  return (body) => {
    if (!isContainer(body)) return {};
    const passed = shown(body, root);
    if (derived.length === 0 || (passed === undefined && !derivesFrom(body))) return passed ?? {};
    const result: JsonObject = Array.isArray(passed) ? { [topLevelListKey]: passed } : { ...(passed as JsonObject) };
    const byPath = new Map<string, ReturnType<typeof deriveFrom>>();
    for (const { name, op, of, steps } of derived) {
      const compute = byPath.get(of) ?? deriveFrom(steps, body);
      byPath.set(of, compute);
      setField(result, name, compute(op));
    }
    return result;
  };
}
