import { asText, type SampleField, type Shape } from '@bridle/flow';

/** Every field of a tree, each before its children. */
export function allFields(fields: readonly SampleField[]): SampleField[] {
  return fields.flatMap((field) => [field, ...allFields(field.children)]);
}

function isWithin(path: string, parent: string): boolean {
  return path === parent || path.startsWith(`${parent}.`) || path.startsWith(`${parent}[`);
}

/** Whether an entry of `show` ends in `*`, and takes in this path. */
function opens(entry: string, path: string): boolean {
  return entry === '*' || (entry.endsWith('.*') && isWithin(path, entry.slice(0, -2)));
}

/** The entries that show a field as the sample has it. Each value is named, so that a new one stays hidden. */
function entriesOf({ path, type, example, children }: SampleField): string[] {
  if (children.length === 0) return [type === 'object' ? `${path}.*` : path];
  return [...(example === undefined ? [] : [path]), ...children.flatMap(entriesOf)];
}

/** Whether anything of a field is switched on. */
export function isSwitchedOn({ show }: Shape, { path }: SampleField): boolean {
  return show.some((entry) => isWithin(entry, path) || opens(entry, path));
}

/** A shape with a field shown or hidden. A `*` over a field that is hidden gives way to the sample's other fields. */
export function withField(shape: Shape, fields: readonly SampleField[], field: SampleField, isOn: boolean): Shape {
  if (isOn) return { ...shape, show: [...new Set([...shape.show, ...entriesOf(field)])] };
  const spelledOut = shape.show.flatMap((entry) =>
    opens(entry, field.path) ? fields.flatMap(entriesOf).filter((path) => opens(entry, path)) : [entry],
  );
  return { ...shape, show: [...new Set(spelledOut)].filter((entry) => !isWithin(entry, field.path)) };
}

/** A shape with a list's cap set, or taken off. */
export function withCap(shape: Shape, path: string, cap: number | undefined): Shape {
  const others = Object.entries(shape.limit).filter(([other]) => other !== path);
  return { ...shape, limit: Object.fromEntries(cap === undefined ? others : [...others, [path, cap]]) };
}

/** The shown paths and the caps that no row of the sample stands for. */
export function beyondSample(
  { show, limit }: Shape,
  fields: readonly SampleField[],
): { shown: string[]; capped: string[] } {
  const entries = new Set(fields.flatMap(entriesOf));
  const lists = new Set(allFields(fields).map(({ limitPath }) => limitPath));
  return {
    shown: show.filter((entry) => !entries.has(entry)),
    capped: Object.keys(limit).filter((path) => !lists.has(path)),
  };
}

/** The paths that a derived field can read: lists, and the values within them. */
export function derivablePaths(fields: readonly SampleField[]): { lists: string[]; numbers: string[] } {
  const all = allFields(fields);
  const isNumeric = ({ example }: SampleField): boolean => /^-?\d+(\.\d+)?(e[+-]?\d+)?$/.test(asText(example));
  return {
    lists: all.filter(({ limitPath }) => limitPath !== undefined).map(({ path }) => path),
    numbers: all
      .filter((field) => (field.path.includes('[]') || field.limitPath !== undefined) && isNumeric(field))
      .map(({ path }) => path),
  };
}
