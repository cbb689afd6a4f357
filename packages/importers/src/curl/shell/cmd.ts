import { anglePlaceholder, type Dialect, endsWord } from './dialect.ts';
import type { Scanner } from './scanner.ts';
import { smartQuoted } from './smart-quotes.ts';

/** `%NAME%`, but not the percent-encoding in `%C3%A9` or `%C3x%20`. */
export const cmdVariable = /%(?![\da-fA-F]{2}(?:%|\w*%[\da-fA-F]{2}))[A-Za-z_]\w*%/y;

function variable(scanner: Scanner): string | undefined {
  const spelled = scanner.take(cmdVariable);
  return spelled && scanner.variables.expand(spelled.slice(1, -1).toUpperCase(), spelled);
}

/**
 * Two parsers read a word: cmd, which removes carets outside what it takes for quotes, and then curl's C runtime,
 * which removes quotes and the backslashes before them. Browsers escape with carets inside quotes too, and double
 * every backslash.
 */
export function cmdWord(scanner: Scanner, fromBrowser: boolean): string {
  const start = scanner.at;
  const single = scanner.inQuotes(() => scanner.take(/'[^']*'(?=\s|$)/y));
  if (single) return single.slice(1, -1);
  let text = '';
  let quotedForCmd = false;
  let quoted = false;
  let opened = start;
  const quote = (): boolean => {
    if (!scanner.take(/"/y)) return !quotedForCmd && scanner.take(/\^"/y) !== undefined;
    quotedForCmd = !fromBrowser && !quotedForCmd;
    return true;
  };
  while (quoted || !endsWord(scanner) || scanner.sees(/;/y)) {
    if (scanner.done) scanner.unclosed(start);
    const before = scanner.at;
    let slashes = 0;
    while (scanner.take(quotedForCmd ? /\\/y : /\^?\\/y)) slashes++;
    if (quote()) {
      text += '\\'.repeat(slashes >> 1);
      if (slashes % 2 === 1 || (quoted && quote())) text += '"';
      else {
        if (quoted) scanner.quoted.push({ start: opened, end: before });
        opened = scanner.at;
        quoted = !quoted;
      }
    } else if (slashes > 0) text += '\\'.repeat(fromBrowser ? Math.ceil(slashes / 2) : slashes);
    else if (scanner.take(quoted ? /\^\n\n/y : /\^\n\n(?=")/y)) text += '\n';
    else if (!quoted && scanner.sees(/\^[^\S\n]*(?:\n[\s-]|$)/y)) break;
    else if (scanner.take(/\^[^\S\n]*\n/y)) continue;
    else if (!quotedForCmd && scanner.take(/\^/y)) text += scanner.next();
    else {
      const unquoted = quoted
        ? undefined
        : (scanner.inQuotes(() => smartQuoted(scanner, variable)) ?? scanner.take(anglePlaceholder));
      text += unquoted ?? scanner.take(/[\w/:=?.-]+/y) ?? variable(scanner) ?? scanner.next();
    }
  }
  return text;
}

function assignment(scanner: Scanner): boolean {
  const opening = scanner.take(/set[^\S\n]+"?\w+=/iy);
  if (!opening) return false;
  const quoted = opening.includes('"');
  let value = '';
  while (!scanner.done && !scanner.sees(quoted ? /\n|"[^\S\n]*(?:[\n&]|$)/y : /[\n&]/y)) {
    if (!quoted && scanner.take(/\^/y)) value += scanner.next();
    else value += variable(scanner) ?? scanner.next();
  }
  scanner.take(/"/y);
  const name = opening.slice(3, -1).replace('"', '').trim().toUpperCase();
  scanner.variables.values.set(name, quoted ? value : value.trim().replace(/^"(.*)"$/, '$1'));
  return true;
}

/** The Windows command prompt, as people type for it or as browsers copy for it. */
export function cmd(fromBrowser: boolean): Dialect {
  return {
    continuation: /\^(?:[^\S\n]*(?:\n(?:More\? )?|$)|(?=[^\S\n]))/y,
    comment: /(?<![^\n])(?:rem\b|::|#|@echo off)[^\n]*/iy,
    words: (scanner) => [cmdWord(scanner, fromBrowser)],
    assignment,
  };
}
