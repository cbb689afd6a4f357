import type { ShellName } from './detect-dialect.ts';
import { withoutInvisible } from './invisible.ts';

/** The prompt of a terminal, at the start of a command. */
export const prompt =
  /(?:PS(?: [^\n>]{0,260})?>|[A-Z]:\\[^\n>]{0,260}>|(?:\([\w.-]{1,60}\) )?(?:\[?[\w.-]{1,60}@[\w.-]{1,60}[: ][^\n$#%]{0,260}|~[\w/.-]{0,260} ?|(?:ba|z)?sh[\d.-]{0,8})[$#%](?=\s)|[$%❯➜λ](?=\s|curl\s)|>{1,3}|&(?= ))[^\S\n]*/y;

/** A line that begins a curl command. */
export const curlLine = /^(?:[$>%]|[^\S\n]){0,40}curl(?:\.exe)?\s/im;

/** A paste without the Markdown before it. */
export interface Unwrapped {
  text: string;
  /** The shell that its fence or prompt names. */
  shell: ShellName | undefined;
  /** Whether words stood before its fence. */
  hadProse: boolean;
}

export function unwrap(pasted: string): Unwrapped {
  let text = pasted
    .replace(/\r\n?/g, '\n')
    .replace(/^[\s\p{DI}]+/u, '')
    .replace(/^\p{DI}*(?:```|~~~)[\w\p{DI}\p{Zs}-]*$/gmu, withoutInvisible)
    .trimEnd();
  const fence = /^ {0,8}(?:```+|~~~+) ?(?!curl )([\w-]*)(?:[^\S\n][^\n`]*)?\n/m.exec(text);
  const fenced = fence !== null && !/^[^\n]{0,80}\bcurl(?:\.exe)? +(?:[-'"^\\]|http)/m.test(text.slice(0, fence.index));
  const language = fenced ? (fence[1] ?? '') : '';
  if (fenced) text = text.slice(fence.index + fence[0].length).replace(/(?<=[^\n`])```$/, '');
  else text = /^(`{1,3})([^`].*)\1$/s.exec(text)?.[2] ?? text;
  // Docs write a root prompt as a comment would be written.
  if (!curlLine.test(text)) text = text.replace(/^#[^\S\n](?=curl\s)/m, '');
  const isPowerShell = /^(?:powershell|pwsh|ps1?)$/i.test(language) || /^PS[\s>]/.test(text);
  const isCmd = /^(?:cmd|bat|batch)$/i.test(language) || /^[A-Z]:\\[^\n>]*>/.test(text);
  return { text, shell: isPowerShell ? 'powershell' : isCmd ? 'cmd' : undefined, hadProse: fenced && fence.index > 0 };
}
