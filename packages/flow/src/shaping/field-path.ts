import { BridleError } from '../error.ts';

/** The `[]` of a path: every item of a list. */
export const eachItem = Symbol('[]');
export type Step = string | typeof eachItem;

export interface FieldPath {
  steps: Step[];
  /** It ends in `*`: everything below. */
  isOpen: boolean;
}

const token = /\[\]|\[("(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4}|[\x7f-\x9f])*")\]|(\.?)(\*$|[^\s.[\]*"]+)/uy;

/** Reads `items[].name`, `a["odd.key"]` or `a.*`. The empty path is the whole reply. */
export function parseFieldPath(text: string): FieldPath {
  const path: FieldPath = { steps: [], isOpen: false };
  for (let at = 0; at < text.length; at = token.lastIndex) {
    token.lastIndex = at;
    const [found, quoted, dot, name] = token.exec(text) ?? [];
    if (found === undefined || (name !== undefined && (dot === '') !== (at === 0))) {
      const remedy = /^\[\d/.test(text.slice(at))
        ? 'Write [] for every item, and cap the list to keep the first few'
        : 'Write it like a.b, items[].name, a["odd key"] or a.*';
      throw new BridleError('invalid_shape', `“${text}” is not a path, from character ${at + 1} on. ${remedy}`);
    }
    if (name === '*') path.isOpen = true;
    else path.steps.push(name ?? (quoted === undefined ? eachItem : JSON.parse(quoted)));
  }
  return path;
}

/** The path of an object's field. */
export function pathOfField(parent: string, key: string): string {
  // Paths are keys of a shape's limits, where a bare __proto__ would be lost.
  if (!/^[^\s.[\]*"]+$/.test(key) || key === '__proto__') return `${parent}[${JSON.stringify(key)}]`;
  return parent === '' ? key : `${parent}.${key}`;
}
