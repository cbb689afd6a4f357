import { filesIn, isFile, isJsonObject, type Json } from '@bridle/flow';
import { exampleFile } from '../../../file-schemas.ts';

const PLACE = `<${exampleFile.file}>`;

export const hasFiles = (input: Json): boolean => filesIn(input).length > 0;

/** Where the server of an endpoint takes uploads. The file's name follows. */
export const uploadUrl = (url: string): string => url.replace(/\/run\/[^/]*$/, '/api/files?name=');

/** An input as JSON, cut where each of its files stands. */
export function aroundFiles(input: Json, indent?: number): string[] {
  return JSON.stringify(input, (_, value) => (isFile(value) ? PLACE : value), indent).split(`"${PLACE}"`);
}

export interface FormPart {
  name: string;
  value: Json;
}

/** An input with files as a form, unless it is nested too deeply. The flow's schema gives its texts their types back. */
export function formParts(input: Json): FormPart[] | undefined {
  if (!isJsonObject(input) || !hasFiles(input)) return undefined;
  const fields = Object.entries(isFile(input) ? { file: input } : input);
  const parts = fields.flatMap(([name, field]) => [field].flat().map((value) => ({ name, value })));
  const fits = ({ name, value }: FormPart): boolean =>
    /^[\w .-]+$/.test(name) && (isFile(value) || typeof value !== 'object');
  return parts.every(fits) ? parts : undefined;
}
