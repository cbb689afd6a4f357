import { refuse } from '../refusal.ts';
import { cmdWord } from './cmd.ts';
import { anglePlaceholder, type Dialect, endsWord, refuseSubstitution } from './dialect.ts';
import { controlLetters, Scanner } from './scanner.ts';
import { smartQuoted } from './smart-quotes.ts';

const named: Record<string, string> = { ...controlLetters, 0: '\0' };
const continuation = /`(?:[^\S\n]*(?:\n(?:>> )?|$)|(?<=\s`)(?=[^\S\n]))/y;

function nameOf(spelled: string): string {
  return spelled
    .replace(/[\s${}()=]/g, '')
    .toUpperCase()
    .replace(/^ENV:/, '');
}

function variable(scanner: Scanner): string | undefined {
  const spelled = scanner.take(/\$(?:(?:env:)?\w+|\{(?:env:)?\w+\}|\(\$(?:env:)?\w+\))/iy);
  if (spelled) return scanner.variables.expand(nameOf(spelled), spelled);
  return scanner.sees(/\$\(/y) ? refuseSubstitution('$(…)') : undefined;
}

/** One step through text in which backticks and variables count. */
function expanding(scanner: Scanner): string {
  if (!scanner.take(/`/y)) return scanner.take(/[\w/:=?.-]+/y) ?? variable(scanner) ?? scanner.next();
  const unicode = scanner.take(/u\{(?:10|0?[\da-fA-F])?[\da-fA-F]{1,4}\}/y);
  if (unicode) return String.fromCodePoint(Number.parseInt(unicode.slice(2), 16));
  const letter = scanner.next();
  return named[letter] ?? letter;
}

function hereString(scanner: Scanner): string | undefined {
  const start = scanner.at;
  const quote = scanner.take(/@['"][^\S\n]*\n/y)?.[1];
  if (!quote) return undefined;
  const end = scanner.text.indexOf(`\n${quote}@`, scanner.at - 1);
  if (end < 0) scanner.unclosed(start);
  const source = new Scanner(scanner.text.slice(scanner.at, end), scanner.variables);
  scanner.at = end + 3;
  if (quote === "'") return source.text;
  let text = '';
  while (!source.done) text += expanding(source);
  return text;
}

function quoted(scanner: Scanner): string | undefined {
  const start = scanner.at;
  const quote = scanner.take(/['"]/y);
  if (!quote) return smartQuoted(scanner, variable);
  const backslashedJson = quote === '"' && scanner.sees(/[{[][\s{[]*\\"/y);
  let text = '';
  for (;;) {
    if (scanner.done) scanner.unclosed(start);
    if (scanner.text[scanner.at] === quote) {
      scanner.next();
      if (scanner.text[scanner.at] !== quote) return text;
      text += scanner.next();
    } else if (quote === "'") text += scanner.take(/[^']+/y);
    else text += (backslashedJson && scanner.take(/\\["\\]/y)) || expanding(scanner);
  }
}

function word(scanner: Scanner): string {
  if (scanner.sees(/@?\(|@\{|\[[\w.]+\]::|\$[\w:]+[.[]\w+[\](]?(?:\s|$)/y))
    refuseSubstitution('a PowerShell expression');
  let text = scanner.inQuotes(hereString) ?? '';
  while (!endsWord(scanner) && !scanner.sees(continuation)) {
    text += scanner.inQuotes(quoted) ?? scanner.take(anglePlaceholder) ?? expanding(scanner);
  }
  return text;
}

/** Before 7.3, PowerShell passes quotes on unescaped, so people write JSON's as `\"` for curl to undo. */
function asCurlReads(text: string): string {
  if (!/[{[]\s*\\"/.test(text) || /(?<!\\)"/.test(text)) return text;
  return text.replace(/(?<!\\)(\\+)"/g, (_, slashes: string) => `${'\\'.repeat(slashes.length >> 1)}"`);
}

function verbatimWords(scanner: Scanner): string[] {
  const words: string[] = [];
  while (scanner.take(/[^\S\n]+/y) && !endsWord(scanner)) words.push(cmdWord(scanner, false));
  return words;
}

/** PowerShell, calling the real curl. */
export const powershell: Dialect = {
  continuation,
  comment: /#[^\n]*/y,
  words: (scanner) => (scanner.take(/--%(?=\s)/y) ? verbatimWords(scanner) : [asCurlReads(word(scanner))]),
  assignment(scanner) {
    const target = scanner.take(/\$(?:env:)?\w+[^\S\n]*=\s*/iy);
    if (!target) return false;
    if (scanner.sees(/curl\b/iy)) return true;
    if (!scanner.sees(/@?['"“‘]|[\d$]/y)) refuseSubstitution('a PowerShell expression');
    scanner.variables.values.set(nameOf(target), word(scanner));
    if (!scanner.sees(/[^\S\n]*(?:[\n;#]|$)/y))
      refuse('A variable is computed, and nothing pasted is run. Set it to one string.');
    return true;
  },
};
