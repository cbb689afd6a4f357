import { refuse } from '../refusal.ts';
import { ansiCQuoted } from './ansi-c.ts';
import { anglePlaceholder, type Dialect, endsWord, refuseSubstitution } from './dialect.ts';
import { Scanner } from './scanner.ts';
import { smartQuoted } from './smart-quotes.ts';

const continuation = /\\(?:[^\S\n]*(?:\n(?:> )?|$)|(?<=\s\\)(?=[^\S\n]|--?[A-Za-z]))/y;

function braced(scanner: Scanner): string {
  const [, name, operator, fallback = ''] =
    /^\$\{(\w+)(?:(:?[-?])(.*))?\}$/.exec(scanner.take(/\$\{[^{}$`'"\\\n]*\}/y) ?? '') ?? [];
  if (!name) refuse('The command computes a value inside braces after $. Put the value, or a plain $NAME, there.');
  const value = scanner.variables.values.get(name);
  const missing = value === undefined || (value === '' && operator === ':-');
  return missing && operator?.endsWith('-') ? fallback : scanner.variables.expand(name, `\${${name}}`);
}

function variable(scanner: Scanner): string | undefined {
  if (!scanner.sees(/[$`]/y)) return undefined;
  if (scanner.sees(/`/y)) refuseSubstitution('backticks');
  if (scanner.sees(/\$\(/y)) refuseSubstitution('$(…)');
  // No shell accepts these: they are the placeholders of CI files and of docs.
  const template = scanner.take(/\$\{\{[\w .-]+\}\}|\$\{\w+[.-][\w.-]*[A-Za-z]\}/y);
  if (template) return scanner.variables.expand(template, template);
  if (scanner.sees(/\$\{/y)) return braced(scanner);
  if (scanner.sees(/\$[$?!#@*\d-]/y)) {
    refuse('A shell would replace a $ that a digit or a sign follows. To send it, write \\$ or use single quotes.');
  }
  const spelled = scanner.take(/\$[A-Za-z_]\w*/y);
  return spelled && scanner.variables.expand(spelled.slice(1), spelled);
}

/** One step through text in double quotes or a here-document. */
function expanding(scanner: Scanner, escapes: RegExp): string {
  const plain = scanner.take(/[^"\\$`]+/y);
  if (plain) return plain;
  if (scanner.take(/\\\n/y)) return '';
  return scanner.take(escapes)?.[1] ?? variable(scanner) ?? scanner.next();
}

function quoted(scanner: Scanner): string | undefined {
  const start = scanner.at;
  if (scanner.sees(/'/y)) return (scanner.take(/'[^']*'/y) ?? scanner.unclosed(start)).slice(1, -1);
  if (!scanner.take(/\$?"/y)) return ansiCQuoted(scanner) ?? smartQuoted(scanner, variable);
  return scanner.untilClosed(/"/y, start, () => expanding(scanner, /\\["\\$`]/y));
}

function word(scanner: Scanner, assigned = false): string {
  let text = '';
  let unquotedSigns = '';
  while (!endsWord(scanner)) {
    const plain = scanner.take(/[\w/:=?%@+.-]+/y) ?? scanner.inQuotes(quoted) ?? scanner.take(anglePlaceholder);
    if (plain !== undefined) text += plain;
    else if (scanner.take(/\\\n(?!--?[A-Za-z]|> )/y)) continue;
    else if (scanner.sees(continuation)) break;
    else if (scanner.take(/\\/y)) text += scanner.next();
    else {
      const value = variable(scanner);
      if (value && !assigned && /\s/.test(value) && !scanner.variables.unset.has(value)) {
        refuse('A variable whose value has spaces is used outside quotes. Put double quotes around it.');
      }
      const signs = value === undefined ? scanner.take(/[{,}]+/y) : undefined;
      unquotedSigns += signs ?? '';
      text += value ?? signs ?? scanner.next();
    }
  }
  if (!assigned && unquotedSigns.includes('{,') && unquotedSigns.includes(',}')) {
    refuse('Braces with a comma stand outside quotes, a glob that makes several values. Put them in single quotes.');
  }
  return text;
}

/** Bash, and the shells like it. */
export const bash: Dialect = {
  continuation,
  comment: /#[^\n]*/y,
  words: (scanner) => [word(scanner)],
  assignment(scanner) {
    scanner.take(/(?:export|local|readonly)[^\S\n]+(?=\w+=)/y);
    const name = scanner.take(/[A-Za-z_]\w*=/y);
    if (name) scanner.variables.values.set(name.slice(0, -1), word(scanner, true));
    return name !== undefined;
  },
  document(scanner, lines) {
    const source = new Scanner(lines, scanner.variables);
    let text = '';
    while (!source.done) text += expanding(source, /\\[\\$`]/y);
    return text;
  },
};
