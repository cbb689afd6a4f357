import { type FileValue, isFile, isFileSchema, isJsonObject, type Json, type JsonSchema } from '@bridle/flow';

export const fileSchema = { type: 'object', format: 'file' };

/** Stands for a file in an example. No stored file has its id. */
export const exampleFile: FileValue = {
  file: `file_${'0'.repeat(32)}`,
  name: 'example.pdf',
  type: 'application/pdf',
  bytes: 1024,
};

/** Whether a schema, or one of its alternatives, takes a file or a list of them. */
export function filesTaken(schema: JsonSchema): 'one' | 'many' | undefined {
  const options = (Array.isArray(schema.anyOf) ? schema.anyOf : [schema]).filter(isJsonObject);
  if (options.some(({ type, items }) => type === 'array' && isFileSchema(items))) return 'many';
  return options.some(isFileSchema) ? 'one' : undefined;
}

/** Whether a value is a file, or a list of files and nothing else. */
export function onlyFiles(value: Json | undefined): boolean {
  return Array.isArray(value) ? value.length > 0 && value.every(isFile) : isFile(value);
}

/** An example that a person fills in. The files are theirs to upload. */
export function withoutFiles(value: Json): Json | undefined {
  if (isFile(value)) return undefined;
  if (Array.isArray(value)) return value.map(withoutFiles).filter((item) => item !== undefined);
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([name, field]) => (isFile(field) ? [] : [[name, withoutFiles(field) ?? null]])),
  );
}
