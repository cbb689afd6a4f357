import {
  type FileValue,
  filesIn,
  isFile,
  type Json,
  type JsonSchema,
  type ModelMessage,
  mapChildren,
  mapFilePlaces,
  orUndefined,
  parseForeignJson,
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
    throw refusal('unknown_file', `Several files are named ${name}. Give the id of one: ${ids.join(', ')}.`);
  const names = [...new Set(groups.flat().map((file) => JSON.stringify(file.name)))].slice(-20);
  throw refusal('unknown_file', `There is no file ${name}. The files are: ${names.join(', ') || 'none'}.`);
}

/** A value that a model writes out counts only by its id, or an approver could be shown a name and a size of its making. */
function withKnownFiles(value: Json, known: KnownFiles): Json {
  return isFile(value) ? fileNamed(value.file, known) : mapChildren(value, (item) => withKnownFiles(item, known));
}

/** A model's arguments, with a file for each name that stands where the schema wants one. */
export function withNamedFiles(asked: Json, schema: JsonSchema, known: KnownFiles): Json {
  // The gate takes arguments that were encoded twice.
  const given = (typeof asked === 'string' && orUndefined(() => parseForeignJson(asked, 'The arguments'))) || asked;
  const named = mapFilePlaces(schema, withKnownFiles(given, known), (name) =>
    typeof name === 'string' ? fileNamed(name, known) : undefined,
  );
  return named === given ? asked : named;
}
