import { limits } from '@bridle/flow';
import { refuse } from '../refusal.ts';
import { anglePlaceholder, type Dialect, refuseSubstitution } from './dialect.ts';
import type { Scanner } from './scanner.ts';
import { curlLine, prompt } from './unwrap.ts';

/** One command of a paste, as its program would get it. */
export interface Command {
  words: string[];
  /** From a here-document or a here-string. */
  input?: string;
  /** Whether the command before it pipes into it. */
  piped: boolean;
}

interface HereDocument {
  command: Command;
  opening: string;
}

const blank = /[^\S\n]+/y;
/** A word that has reached a URL's query. */
const inQuery = /^(?:--url=)?[^\s=?]+\?/;
/** People leave a URL unquoted, although a shell would end the command at its first `&`. A page may spell it `&amp;`. */
const queryJoint = /(?<=\S)&(?:amp;)?(?=[^\s&>|;]|&[\w.%[\]-]+=|[^\S\n]+[-\\^`])/y;
/** What people pipe a reply into. Anything else that sticks to a query is more likely a part of it. */
const pipeInQuery = /(?<=\S)\|(?!(?:jq|yq|python3?|json_pp|xmllint|grep|head|tail|less|more|tee|cat|wc)\b)[^\s|]/y;
/** How a line begins that lost the continuation before it. */
const continuedLine = /[-–—−]{1,2}[A-Za-z#\d]|\^?['"“‘]|https?:\/\/|\|/y;

export const proseNote = 'The text around the code block is left out.';

function readDocument(scanner: Scanner, dialect: Dialect, { command, opening }: HereDocument): void {
  const delimiter = opening.replace(/^<<-?|[\s'"‘’“”\\]/g, '');
  const start = scanner.at;
  let lines = '';
  for (;;) {
    const end = scanner.at - 1;
    if (scanner.done) refuse('A here-document (<<) has no closing line. Copy the whole command.');
    const line = scanner.take(/[^\n]*\n?/y) ?? '';
    if (line.trim() === delimiter) {
      scanner.quoted.push({ start, end });
      break;
    }
    lines += opening.startsWith('<<-') ? line.replace(/^\t+/, '') : line;
  }
  command.input = /['"‘’“”\\]/.test(opening) ? lines : (dialect.document?.(scanner, lines) ?? lines);
}

/** Reads a redirection. Where output goes makes no difference, and input from a file stays unknown. */
function readRedirection(scanner: Scanner, dialect: Dialect, command: Command, documents: HereDocument[]): boolean {
  if (scanner.sees(anglePlaceholder)) return false;
  if (scanner.sees(/[<>]\(/y)) refuseSubstitution('<(…)');
  const opening = scanner.take(/<<-?[^\S\n]*['"‘“\\]?\w[\w.-]*['"’”]?/y);
  if (opening) documents.push({ command, opening });
  if (opening || scanner.take(/\d?>&[\d-]/y)) return true;
  const operator = scanner.take(/(?:<<<|<|[\d&*]?>>?)[^\S\n]*/y);
  if (!operator) return false;
  if (/\S/.test(scanner.text.charAt(scanner.at - operator.length - 1)) && /^[<>]$/.test(operator)) {
    refuse(`A ${operator} inside a value stands outside quotes, where it redirects. Put the value in quotes.`);
  }
  const [target = ''] = dialect.words(scanner);
  if (operator.startsWith('<<<')) command.input = `${target}\n`;
  else scanner.notes.add(`The redirection with ${operator.trim()} is left out: a tool reads and writes no files.`);
  return true;
}

/** Reads the rest of an unquoted query into the command's last word, when one goes on here. */
function readQuery(scanner: Scanner, dialect: Dialect, { words }: Command): boolean {
  if (!scanner.sees(/[&|]/y) || !inQuery.test(words.at(-1) ?? '')) return false;
  if (scanner.sees(pipeInQuery) && !/['"”’]/.test(scanner.text.charAt(scanner.at - 1)))
    refuse('An unquoted | cuts the URL short, as a shell reads it. Put the URL in quotes.');
  if (!scanner.sees(queryJoint)) return false;
  let rest = '';
  while (scanner.take(queryJoint)) rest += `&${scanner.sees(/[\s&]/y) ? '' : dialect.words(scanner).join('')}`;
  words.push(`${words.pop()}${rest}`);
  return true;
}

/** Splits a paste into commands. Variables that it sets are filled in. */
export function readCommands(scanner: Scanner, dialect: Dialect): Command[] {
  const commands: Command[] = [];
  const documents: HereDocument[] = [];
  let command: Command = { words: [], piped: false };
  let lineEnded = false;
  let wordCount = 0;
  const finish = (piped: boolean): void => {
    if (command.words.length > 0) commands.push(command);
    command = { words: [], piped };
  };
  while (!scanner.done) {
    if (scanner.take(blank) || scanner.take(dialect.continuation)) continue;
    if (scanner.take(dialect.comment)) {
      scanner.notes.add('Comments are left out.');
      continue;
    }
    if (scanner.take(/\n/y)) {
      for (const document of documents.splice(0)) readDocument(scanner, dialect, document);
      lineEnded = command.words.length > 0;
      continue;
    }
    if (scanner.take(/(?<=\n {0,8})(?:```|~~~)/y)) {
      if (curlLine.test(scanner.text.slice(scanner.at))) refuseSeveral();
      if (scanner.sees(/[`~]*\s*[^\s`~]/y)) scanner.notes.add(proseNote);
      break;
    }
    if (lineEnded && !scanner.sees(continuedLine)) finish(false);
    lineEnded = false;
    if (++wordCount > limits.curlWords)
      refuse('The paste has more than 20,000 words outside quotes. Paste one curl command.');
    if (command.words.length === 0 && scanner.take(prompt)) continue;
    if (command.words.length === 0 && dialect.assignment(scanner)) {
      // After a command, name=value is the rest of its cookies or its form.
      if (commands.length > 0) refuseSeveral();
      continue;
    }
    if (readQuery(scanner, dialect, command) || readRedirection(scanner, dialect, command, documents)) continue;
    if (command.words.length > 0 && scanner.sees(/(?<=\S)[&;][^\s&]/y) && !scanner.sees(/;(?:echo|curl)\s/y)) {
      refuse(
        `An unquoted ${scanner.next()} cuts the command short, as a shell reads it. Put the URL or value in quotes.`,
      );
    }
    const separator = scanner.take(/&&?|\|[|&]?|;/y);
    if (separator) finish(separator === '|' || separator === '|&');
    else for (const word of dialect.words(scanner)) command.words.push(word);
  }
  for (const document of documents) readDocument(scanner, dialect, document);
  finish(false);
  return commands;
}

/** Refuses a paste that does more than one thing. */
export function refuseSeveral(): never {
  refuse('The paste has several commands, or text beside the command. Paste one curl command alone.');
}
