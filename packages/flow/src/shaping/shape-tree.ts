import { eachItem, parseFieldPath, type Step } from './field-path.ts';
import { hidesFields, type Shape } from './shape.ts';

/** What a shape says about one place in a reply. */
export interface ShapeNode {
  fields: Map<string, ShapeNode>;
  items: ShapeNode | undefined;
  /** A scalar, or a list of scalars, passes here. */
  passesScalars: boolean;
  /** Everything passes from here down. */
  isOpen: boolean;
  /** The kinds of container that are on the way to something shown. */
  passesObject: boolean;
  passesList: boolean;
  limit: number;
}

function emptyNode(): ShapeNode {
  const closed = { passesScalars: false, isOpen: false, passesObject: false, passesList: false };
  return { fields: new Map(), items: undefined, limit: Infinity, ...closed };
}

function childOf(node: ShapeNode, step: Step): ShapeNode {
  const child = (step === eachItem ? node.items : node.fields.get(step)) ?? emptyNode();
  if (step === eachItem) node.items = child;
  else node.fields.set(step, child);
  return child;
}

/** A shape's shown paths and caps, merged. */
export function shapeTree(shape: Shape): ShapeNode {
  const root = { ...emptyNode(), isOpen: !hidesFields(shape) };
  for (const { steps, isOpen } of shape.show.map(parseFieldPath)) {
    let node = root;
    for (const step of steps) {
      node[step === eachItem ? 'passesList' : 'passesObject'] = true;
      node = childOf(node, step);
    }
    node[isOpen ? 'isOpen' : 'passesScalars'] = true;
  }
  for (const [path, limit] of Object.entries(shape.limit)) {
    const { steps } = parseFieldPath(path);
    // `items` and `items[]` name the same list.
    const list = (steps.at(-1) === eachItem ? steps.slice(0, -1) : steps).reduce(childOf, root);
    list.limit = Math.min(list.limit, limit);
  }
  return root;
}
