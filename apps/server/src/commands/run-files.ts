import type { NewFile, StoredFile } from '@bridle/files';
import { BridleError, type FileValue, filesIn, isJsonObject, type Json, type JsonSchema } from '@bridle/flow';
import type { FileOrigin } from '../platform/files/file-storage.ts';
import type { Scope } from '../platform/http/handler.ts';
import { formFields } from '../platform/runs/run-input.ts';

/** A file for a field of the input or, with no `field`, for the whole of it. */
export interface InputFile extends NewFile {
  field: string | undefined;
}

/** The input with its files stored, and placed as those of a form are. */
export async function withInputFiles(
  { services }: Scope,
  origin: FileOrigin,
  { input, files }: { input: Json; files: readonly InputFile[] },
  schema: JsonSchema | undefined,
): Promise<Json> {
  if (files.length === 0) return input;
  const entries = await Array.fromAsync(files, async ({ field, ...file }): Promise<[string, FileValue]> => {
    const saved = await services.files.save(origin, file).catch((error) => {
      throw error instanceof BridleError ? error.with({}, `${file.name}: ${error.message}`) : error;
    });
    return [field ?? '', saved];
  });
  if (files[0]?.field === undefined) return entries[0]?.[1] ?? null;
  return { ...(isJsonObject(input) && input), ...formFields(entries, schema) };
}

/** Each file of a run's output, once. */
export async function outputFiles({ services, data }: Scope, output: Json): Promise<StoredFile[]> {
  const values = new Map(filesIn(output).map((value) => [value.file, value]));
  const rows = new Map((await data.files.find([...values.keys()])).map((row) => [row.id, row]));
  return [...values].flatMap(([id, value]) => {
    const row = rows.get(id);
    return row ? services.files.open(row, value) : [];
  });
}
