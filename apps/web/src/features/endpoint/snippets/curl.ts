import { asText, isFile, type Json } from '@bridle/flow';
import { exampleFile } from '../../../file-schemas.ts';
import { type Call, headersOf, KEY_VARIABLE } from './call.ts';
import { aroundFiles, type FormPart, formParts, hasFiles, uploadUrl } from './files.ts';

/** One word of a POSIX shell, in which nothing is expanded. */
export function quote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** A form's parts as curl's arguments. */
export function formArguments(parts: FormPart[]): string[] {
  return parts.map(({ name, value }) =>
    isFile(value) ? `-F ${quote(`${name}=@${value.name}`)}` : `--form-string ${quote(`${name}=${asText(value)}`)}`,
  );
}

/** An input's JSON as one word of a shell, with `$file` in the place of each file. */
const quotedJson = (input: Json): string => aroundFiles(input).map(quote).join('"$file"');

/** The call as a curl command. A failure prints Bridle's reason, and exits with an error. */
export function curlSnippet(call: Call): string {
  const authorization = call.key
    ? quote(`Authorization: Bearer ${call.key}`)
    : `"Authorization: Bearer $${KEY_VARIABLE}"`;
  const form = formParts(call.input);
  const headers = headersOf(call).filter(([name]) => !form || name !== 'Content-Type');
  const command = [
    `curl -sS --fail-with-body ${call.mode === 'streamed' ? '-N ' : ''}${quote(call.url)}`,
    `-H ${authorization}`,
    ...headers.map(([name, value]) => `-H ${quote(`${name}: ${value}`)}`),
    ...(form ? formArguments(form) : [`-d ${quotedJson(call.input)}`]),
    ...(call.answersFile && call.mode === 'waiting' ? ['--output answer'] : []),
  ].join(' \\\n  ');
  if (form || !hasFiles(call.input)) return command;
  const upload = `curl -sS --fail-with-body ${quote(uploadUrl(call.url) + exampleFile.name)}`;
  return `file=$(${upload} \\\n  -H ${authorization} --data-binary @${exampleFile.name})\n${command}`;
}
