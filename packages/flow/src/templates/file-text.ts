import { isFile } from '../files/file-value.ts';
import { asText, type Json } from '../json/json.ts';
import type { TemplateScope } from './template-context.ts';

/** As text a file would be its id and name, and what was made of that would seem to have worked. A list of files is no better. */
export function refuseFileAsText(value: Json): void {
  const file = Array.isArray(value) ? value[0] : value;
  if (!isFile(file)) return;
  throw new Error(
    `The file "${file.name}" is no text. Give it alone, with nothing around its {{ }}, where a file is taken. Otherwise write ".name" for its name or "| base64" for its bytes, or read it with read_file`,
  );
}

/** What a `{{ }}` writes into a text. */
export function writtenText(value: Json, scope: TemplateScope): string {
  if (scope.isSent) refuseFileAsText(value);
  return asText(value);
}
