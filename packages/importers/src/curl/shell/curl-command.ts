import { refuse, refuseFile } from '../refusal.ts';
import { detectDialect } from './detect-dialect.ts';
import { withInvisibleOnlyIn, withoutInvisible } from './invisible.ts';
import { type Command, proseNote, readCommands, refuseSeveral } from './read-commands.ts';
import { Scanner } from './scanner.ts';
import { curlLine, unwrap } from './unwrap.ts';

/** What curl would have been started with. */
export interface CurlCommand {
  args: string[];
  input: string | undefined;
  variables: ReadonlySet<string>;
  /** What the paste has beside the command. */
  notes: string[];
}

const others: [string, RegExp][] = [
  ['Invoke-WebRequest', /\b(?:Invoke-WebRequest|iwr)\s/i],
  ['Invoke-RestMethod', /\b(?:Invoke-RestMethod|irm)\s/i],
  ['a JavaScript fetch call', /\bfetch\(/],
  ['wget', /^(?:[$>] )?(?:sudo )?wget(?:\.exe)?\s/m],
  ['HTTPie', /^(?:[$>] )?(?:https?|xh) /m],
  ['Python code', /\brequests\.\w+\(/],
  ['a raw HTTP request', /^(?:GET|POST|PUT|PATCH|DELETE|HEAD) \S/],
  ['a URL alone', /^https?:\/\/\S+$/],
];

function refuseOther(text: string): never {
  const what = others.find(([, pattern]) => pattern.test(text))?.[0];
  refuse(
    `This is ${what ? `${what}, ` : ''}not a curl command. Paste one that begins with curl, such as a browser's "Copy as cURL" gives.`,
  );
}

function curlPosition({ words }: Command): number {
  const position = /^(?:sudo|time|command|env)$/.test(words[0] ?? '') ? 1 : 0;
  return /(?:^!?|[/\\])curl(?:\.exe)?$/i.test(words[position] ?? '') ? position : -1;
}

/** What a command writes, when that is plain without running it. Undefined for a file's content. */
function outputOf({ words, input }: Command): string | undefined {
  const [program, ...rest] = words;
  if (program === 'cat' && rest.length === 0 && input !== undefined) return input;
  if (program === 'cat' && rest.length === 1) return undefined;
  if (program === 'echo' && rest[0] === '-n') return rest.slice(1).join(' ');
  if (program === 'echo' && !rest[0]?.startsWith('-')) return `${rest.join(' ')}\n`;
  refuseFile('The command that pipes into curl runs a program or', "Paste curl alone, with the data in -d '…'.");
}

/** Names only a plain program: any other word could be the rest of a secret. */
function afterNote({ words: [program = ''], piped }: Command): string {
  const named = /^[A-Za-z][A-Za-z_-]{0,19}\d?$/.test(program) ? program : 'a program';
  return `${piped ? `The pipe into ${named}` : `The ${named} after the command`} is left out: a tool gives the whole reply, which you can shape.`;
}

/** Finds the one curl command in a paste, whatever shell it was written for. */
export function curlCommand(pasted: string): CurlCommand {
  const { text: written, shell, hadProse } = unwrap(pasted);
  const text = withoutInvisible(written);
  if (text === '') refuse('There is nothing to import. Paste a curl command.');
  // Other languages' syntax would be refused for the wrong reason.
  if (!/\bcurl(?:\.exe)?(?![\w/.-])/i.test(text)) refuseOther(text);
  if (!curlLine.test(text) && others.some(([, pattern]) => pattern.test(text.slice(0, 40)))) refuseOther(text);
  const dialect = detectDialect(text, shell);
  let scanner = new Scanner(text);
  let commands = readCommands(scanner, dialect);
  // Invisible characters are data inside quotes and noise outside, and the first reading has shown where the quotes are.
  if (text !== written) {
    scanner = new Scanner(withInvisibleOnlyIn(written, scanner.quoted));
    commands = readCommands(scanner, dialect);
  }
  const { notes, variables } = scanner;
  if (hadProse) notes.add(proseNote);
  const index = commands.findIndex((command) => curlPosition(command) >= 0);
  const curl = commands[index] ?? refuseOther(text);
  const source = curl.piped ? commands[index - 1] : undefined;
  for (const [position, command] of commands.entries()) {
    if (command === curl || command === source) continue;
    const showsOutput = position > index && (command.piped || command.words[0] === 'echo');
    if (!showsOutput || command.words.includes('curl') || curlPosition(command) >= 0) refuseSeveral();
    notes.add(afterNote(command));
  }
  if ([...variables.values.keys()].some((name) => /^(?:https?|all)_proxy$/i.test(name))) {
    refuse('A variable sets a proxy, which a tool cannot choose. Remove it if the API can be reached directly.');
  }
  if (variables.unused.length > 0)
    notes.add(`These variables are left out, as the command does not use them: ${variables.unused.join(', ')}.`);
  const args = curl.words.slice(curlPosition(curl) + 1);
  if (args.some((word) => /^-(?:Uri|Method|Headers|Body)$/.test(word))) refuseOther('Invoke-WebRequest ');
  return { args, input: curl.input ?? (source && outputOf(source)), variables: variables.unset, notes: [...notes] };
}
