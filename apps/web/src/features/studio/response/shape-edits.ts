import { asText, type DerivedField, hidesFields, type SampleField, type Shape } from '@bridle/flow';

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

/** What a shape shows, with `*` for the whole reply. */
function shownBy(shape: Shape): string[] {
  return hidesFields(shape) ? shape.show : ['*'];
}

/** A shape that shows and derives just this. Left empty, it hides everything. */
function passing({ limit }: Shape, show: string[], derive: Shape['derive']): Shape {
  const shape = { show, limit, derive };
  return hidesFields(shape) ? shape : { ...shape, hideRest: true };
}

/** Whether every field passes, new ones too. */
export function showsEverything(shape: Shape): boolean {
  return shownBy(shape).includes('*');
}

/** A shape that shows every field of a reply, or none. Its caps and derived fields stay. */
export function withEverything(shape: Shape, isOn: boolean): Shape {
  const { limit, derive } = shape;
  if (!isOn) return passing(shape, [], derive);
  return { show: Object.keys(derive).length > 0 ? ['*'] : [], limit, derive };
}

/** A shape without one entry of its `show`. */
export function withoutEntry(shape: Shape, entry: string): Shape {
  return passing(
    shape,
    shape.show.filter((each) => each !== entry),
    shape.derive,
  );
}

/** A shape with these derived fields, which shows what it showed. */
export function withDerived(shape: Shape, derive: Shape['derive']): Shape {
  return passing(shape, shownBy(shape), derive);
}

/** A free name for a derived field, after its operation. */
export function derivedName(op: DerivedField['op'], { show, derive }: Shape, fields: readonly SampleField[]): string {
  const isTaken = (name: string): boolean =>
    name in derive || fields.some(({ key }) => key === name) || show.some((entry) => isWithin(entry, name));
  let name: string = op;
  for (let number = 2; isTaken(name); number++) name = `${op}_${number}`;
  return name;
}

/** Whether anything of a field is switched on. */
export function isSwitchedOn(shape: Shape, { path }: SampleField): boolean {
  return shownBy(shape).some((entry) => isWithin(entry, path) || opens(entry, path));
}

/** A shape with a field shown or hidden. A `*` over a field that is hidden gives way to the sample's other fields. */
export function withField(shape: Shape, fields: readonly SampleField[], field: SampleField, isOn: boolean): Shape {
  if (isOn) return passing(shape, [...new Set([...shownBy(shape), ...entriesOf(field)])], shape.derive);
  const spelledOut = shownBy(shape).flatMap((entry) =>
    opens(entry, field.path) ? fields.flatMap(entriesOf).filter((path) => opens(entry, path)) : [entry],
  );
  const others = [...new Set(spelledOut)].filter((entry) => !isWithin(entry, field.path));
  return passing(shape, others, shape.derive);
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
    shown: show.filter((entry) => entry !== '*' && !entries.has(entry)),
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
