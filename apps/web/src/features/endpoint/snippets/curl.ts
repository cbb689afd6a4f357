import { type Call, headersOf, KEY_VARIABLE } from './call.ts';

/** One word of a POSIX shell, in which nothing is expanded. */
export function quote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** The call as a curl command. A failure prints Bridle's reason, and exits with an error. */
export function curlSnippet(call: Call): string {
  const authorization = call.key
    ? quote(`Authorization: Bearer ${call.key}`)
    : `"Authorization: Bearer $${KEY_VARIABLE}"`;
  return [
    `curl -sS --fail-with-body ${call.mode === 'streamed' ? '-N ' : ''}${quote(call.url)}`,
    `-H ${authorization}`,
    ...headersOf(call).map(([name, value]) => `-H ${quote(`${name}: ${value}`)}`),
    `-d ${quote(JSON.stringify(call.input))}`,
  ].join(' \\\n  ');
}
