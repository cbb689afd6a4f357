import { refusal } from '@bridle/flow';

/** A spreadsheet splits by its locale's delimiter or by all three, and may let spaces stand before a quote. */
const cellPatterns = [',', ';', '\t', ',;\t'].flatMap((delimiters) =>
  ['', ' *'].map((padding) => new RegExp(`(?:${padding}"(?:[^"]|"")*"?)?[^${delimiters}\r\n]*`, 'y')),
);
/** A row's end is no sign of one: to a reader of another delimiter, a cell may begin at the quote that closes a row. */
const beforeFormula = /^[\s"]*?(?=[=+\-@＝＋－＠\t]|\r(?!\n))/;

/**
 * A negative number. To a reader of another delimiter, the rest of its row is in the same cell, so that may follow if
 * it has nothing with which to call a function, another file or a program.
 */
const negativeNumber = /^-(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?%? *(?:" *)?(?:[,;\t][^=+(|![]*)?$/i;

/** Puts an apostrophe before whatever a spreadsheet could open as a formula, and changes nothing else. */
export function neutraliseFormulas(csv: string): string {
  if (/^\uFEFF?"?sep=[^,;\t]/i.test(csv)) {
    throw refusal(
      'invalid_arguments',
      'A CSV file must be delimited by commas, semicolons or tabs. Leave out its sep= line.',
    );
  }
  const start = csv.startsWith('\uFEFF') ? 1 : 0;
  const places = new Set<number>();
  for (const pattern of cellPatterns) {
    for (let index = start; index < csv.length; index = pattern.lastIndex + 1) {
      pattern.lastIndex = index;
      pattern.test(csv);
      const cell = csv.slice(index, pattern.lastIndex);
      const lead = beforeFormula.exec(cell)?.[0].length;
      if (lead !== undefined && !negativeNumber.test(cell.slice(lead))) places.add(index + lead);
    }
  }
  const cuts = [0, ...[...places].sort((first, second) => first - second)];
  return cuts.map((cut, index) => csv.slice(cut, cuts[index + 1])).join("'");
}
