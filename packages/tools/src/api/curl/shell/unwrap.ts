import type { ShellName } from './detect-dialect.ts';

/** The prompt of a terminal, at the start of a command. */
export const prompt =
  /(?:PS(?: [^\n>]{0,260})?>|[A-Z]:\\[^\n>]{0,260}>|(?:\([\w.-]{1,60}\) )?(?:\[?[\w.-]{1,60}@[\w.-]{1,60}[: ][^\n$#%]{0,260}|~[\w/.-]{0,260} ?|(?:ba|z)?sh[\d.-]{0,8})[$#%](?=\s)|[$%❯➜λ](?=\s|curl\s)|>{1,3}|&(?= ))[^\S\n]*/y;

/** A line that begins a curl command. */
export const curlLine = /^(?:[$>%]|[^\S\n]){0,40}curl(?:\.exe)?\s/im;

/** A paste without the Markdown before it, and the shell that its fence or prompt names. */
export function unwrap(pasted: string): { text: string; shell: ShellName | undefined } {
  let text = pasted
    .replace(/\r\n?/g, '\n')
    .replace(/^[\s\u200b-\u200f\u2060]+/, '')
    .trimEnd();
  const fence = /^ {0,8}(?:```+|~~~+) ?(?!curl )([\w-]*)(?: [^\n`]*)?\n/m.exec(text);
  const fenced = fence !== null && !/^[^\n]{0,80}\bcurl(?:\.exe)? +(?:[-'"^\\]|http)/m.test(text.slice(0, fence.index));
  const language = fenced ? (fence[1] ?? '') : '';
  if (fenced) text = text.slice(fence.index + fence[0].length).replace(/(?<=[^\n`])```$/, '');
  else text = /^(`{1,3})([^`].*)\1$/s.exec(text)?.[2] ?? text;
  // Docs write a root prompt as a comment would be written.
  if (!curlLine.test(text)) text = text.replace(/^# (?=curl )/m, '');
  if (/^(?:powershell|pwsh|ps1?)$/i.test(language) || /^PS[ >]/.test(text)) return { text, shell: 'powershell' };
  return { text, shell: /^(?:cmd|bat|batch)$/i.test(language) || /^[A-Z]:\\[^\n>]*>/.test(text) ? 'cmd' : undefined };
}
