import { z } from 'zod';
import { isContainer, isJsonObject, type Json } from '../json/json.ts';

/** A file as flows pass it on. Its bytes are in a store, under the id `file`. */
export type FileValue = { file: string; name: string; type: string; bytes: number };

const fileId = /^file_[\da-f]{32}$/;
const fileIdInJson = /"file":"(file_[\da-f]{32})"/g;

export function isFile(value: unknown): value is FileValue {
  if (!isJsonObject(value)) return false;
  const { file, name, type, bytes } = value;
  return (
    typeof file === 'string' &&
    fileId.test(file) &&
    typeof name === 'string' &&
    typeof type === 'string' &&
    typeof bytes === 'number'
  );
}

/** The schema of a tool's parameter that takes a file. In JSON Schema it is `{type: "object", format: "file"}`. */
export const fileValue = z.looseObject({}).meta({ format: 'file' }) as unknown as z.ZodType<FileValue, FileValue>;

const fileOrFiles = [fileValue, z.array(fileValue), z.null()] as const;

/** A file, a list of them, or none; or a list of any of these, as several templates make one. */
export const someFiles = z.union([...fileOrFiles, z.array(z.union(fileOrFiles))]);

export function isFileSchema(schema: Json | undefined): boolean {
  return isJsonObject(schema) && schema.type === 'object' && schema.format === 'file';
}

/** Whether a schema is that of a file, or of a list of files. */
export function takesFiles(schema: Json | undefined): boolean {
  return isFileSchema(schema) || (isJsonObject(schema) && schema.type === 'array' && isFileSchema(schema.items));
}

/** The files at any depth of a value, in order. */
export function filesIn(value: unknown, found: FileValue[] = []): FileValue[] {
  if (!isContainer(value)) return found;
  if (Array.isArray(value)) for (const item of value) filesIn(item, found);
  else if (isFile(value)) found.push(value);
  else for (const key in value) filesIn(value[key], found);
  return found;
}

/** The ids of the files in what `JSON.stringify` wrote. */
export function fileIdsIn(json: string): string[] {
  return [...new Set(Array.from(json.matchAll(fileIdInJson), ([, id]) => id as string))];
}

/** A file where its bytes cannot be shown. */
export function shownFile({ name, bytes }: FileValue): string {
  return `(the file ${name}, ${formatBytes(bytes)})`;
}

/** A size as people say it. */
export function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(bytes || 1) / 10), 4);
  const unit = [bytes === 1 ? 'byte' : 'bytes', 'KiB', 'MiB', 'GiB', 'TiB'][power];
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${unit}`;
}
