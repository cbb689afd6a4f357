import { bash } from './bash.ts';
import { cmd, cmdVariable } from './cmd.ts';
import type { Dialect } from './dialect.ts';
import { powershell } from './powershell.ts';
import { Scanner } from './scanner.ts';

/** The shells whose quoting is understood. */
export type ShellName = 'bash' | 'cmd' | 'powershell';

const browserCarets = /\^\\\^"|\^%\^|\s\^"|"\^[{[]\^|\^&\w+=/;

/** What only one shell has outside quotes. */
const marks: [ShellName, RegExp][] = [
  ['bash', /\\[^\S\n]*\n|\$'|<<|\\'|(?<![^\n])(?:export )?\w+=/y],
  ['cmd', /\^(?:[^\S\n]*\n|["&]| +-)|(?<![^\n])(?:set +"?\w+=|rem |@echo )/iy],
  ['powershell', /`(?:[^\S\n]*\n| +-)|--%\s|@['"]\n|\$\{?env:|(?<![^\n])\$\w+ *=/iy],
];

/** Moves past double quotes, and tells whose marks they hold. */
function doubleQuoted(scanner: Scanner, hints: Set<string>): ShellName | undefined {
  if (scanner.sees(/[{[][\s{[]*""\w/y)) hints.add('doubled');
  while (!scanner.done && !scanner.take(/"/y)) {
    if (scanner.take(/[^"\\$`^%]+/y)) continue;
    if (scanner.sees(/\$[{(]?\$?env:|(?<=[{[]\s{0,80}\\?)`"/iy)) return 'powershell';
    if (scanner.sees(/\^\\\^"|\^%\^|\^&\w+=/y)) return 'cmd';
    if (scanner.sees(cmdVariable)) hints.add('percent');
    if (scanner.sees(/\$[A-Za-z_{]/y)) hints.add('dollar');
    if (!scanner.take(/\\[^`]/y)) scanner.next();
  }
  return undefined;
}

function detectShell(text: string, prompted: ShellName | undefined): ShellName {
  const scanner = new Scanner(text);
  const hints = new Set<string>();
  // What follows a pipe is in another program's syntax.
  while (!scanner.done && !(hints.has('curl') && scanner.sees(/\|/y))) {
    const marked = marks.find(([, mark]) => scanner.sees(mark))?.[0];
    const shell = marked ?? (scanner.take(/"/y) === undefined ? false : doubleQuoted(scanner, hints));
    if (shell) return shell;
    if (shell === undefined) continue;
    if (scanner.take(/'[^']*'?|‘[^’]*/y)) hints.add('single');
    else if (scanner.take(/curl\.exe/iy)) hints.add('exe').add('curl');
    else if (scanner.take(/curl\b/iy)) hints.add('curl');
    else if (scanner.take(cmdVariable)) hints.add('percent');
    else if (scanner.take(/\$[A-Za-z_{]/y)) hints.add('dollar');
    else if (!scanner.take(/(?<!\S)#[^\n]*|\w+|[^\S\n]+|\\./y)) scanner.next();
  }
  if (prompted) return prompted;
  const notCmd = hints.has('single') || (hints.has('dollar') && !hints.has('percent'));
  if (hints.has('exe')) return notCmd ? 'powershell' : 'cmd';
  return !notCmd && (hints.has('percent') || hints.has('doubled')) ? 'cmd' : 'bash';
}

/** The shell that a command was written for. Its own syntax counts first, then its prompt or fence. */
export function detectDialect(text: string, prompted: ShellName | undefined): Dialect {
  const shell = detectShell(text, prompted);
  if (shell === 'cmd') return cmd(browserCarets.test(text));
  return shell === 'bash' ? bash : powershell;
}
