import {
  type FileValue,
  filesIn,
  isFileSchema,
  isJsonObject,
  type Json,
  type ModelMessage,
  mapValues,
  readPath,
  refusal,
} from '@bridle/flow';

/** The files that a model has been told of, in groups that came together, the latest last. */
export type KnownFiles = () => (readonly FileValue[])[];

export function filesOfMessage(message: ModelMessage): readonly FileValue[] {
  if (message.role === 'user') return message.files ?? [];
  return message.role === 'tool' ? filesIn(message.results.map(({ value }) => value)) : [];
}

function fileNamed(wanted: string, known: KnownFiles): FileValue {
  const groups = known();
  const isMeant = ({ file, name }: FileValue): boolean => file === wanted || name.normalize() === wanted.normalize();
  const latest = groups.findLast((group) => group.some(isMeant))?.filter(isMeant) ?? [];
  const ids = [...new Set(latest.map(({ file }) => file))];
  if (ids.length === 1) return latest[0] as FileValue;
  const name = JSON.stringify(wanted.slice(0, 200));
  if (ids.length > 1)
    throw refusal('invalid_arguments', `Several files are named ${name}. Give the id of one: ${ids.join(', ')}.`);
  const names = [...new Set(groups.flat().map((file) => JSON.stringify(file.name)))].slice(-20);
  throw refusal('invalid_arguments', `There is no file ${name}. The files are: ${names.join(', ') || 'none'}.`);
}

function branchesOf(schema: Json | undefined): Json[] {
  if (!isJsonObject(schema)) return [];
  return [schema, ...[schema.anyOf, schema.oneOf, schema.allOf].flat().flatMap(branchesOf)];
}

function resolve(value: Json, schemas: (Json | undefined)[], known: KnownFiles): Json {
  const branches = schemas.flatMap(branchesOf);
  const under = (...path: string[]): (Json | undefined)[] => branches.map((branch) => readPath(branch, path));
  if (branches.length === 0) return value;
  if (typeof value === 'string') {
    const mayBeText = under('type').flat().includes('string');
    return branches.some(isFileSchema) && !mayBeText ? fileNamed(value, known) : value;
  }
  if (Array.isArray(value)) return value.map((item) => resolve(item, under('items'), known));
  if (!isJsonObject(value)) return value;
  return mapValues(value, (item, key) =>
    resolve(item, [...under('properties', key), ...under('additionalProperties')], known),
  );
}

const takingFiles = new WeakMap<object, boolean>();

/** A model's arguments, with a file for each name that stands where the schema wants one. */
export function withNamedFiles(asked: Json, schema: Json & object, known: KnownFiles): Json {
  const takesFiles = takingFiles.getOrInsertComputed(schema, () => JSON.stringify(schema).includes('"format":"file"'));
  return takesFiles ? resolve(asked, [schema], known) : asked;
}
