import Papa from 'papaparse';

const SEPARATORS = ['\t', ';', ',', '|'];
const SAMPLE_CHARACTERS = 256 * 1024;
const SAMPLE_ROWS = 100;

/** Papa Parse takes a quote as a quote only right after the separator, but people type a space there. */
export function withoutSpaceAroundQuotes(text: string, separator: string): string {
  if (!text.includes(`${separator} "`)) return text;
  const edge = `[${RegExp.escape(separator)}\\n]`;
  return text.replace(new RegExp(`(?<=^|${edge}) *("[^"]*(?:""[^"]*)*") *(?=$|${edge})`, 'g'), '$1');
}

/** How well a separator makes a table: most of all by rows of one width, of which the first is a header. */
function score(sample: string, delimiter: string): number {
  const text = withoutSpaceAroundQuotes(sample, delimiter);
  const parsed = Papa.parse<string[]>(text, { delimiter, newline: '\n', preview: SAMPLE_ROWS });
  const rows = parsed.data.filter((cells) => cells.length > 1 || /\S/.test(cells[0] ?? ''));
  const byWidth = Map.groupBy(rows, (cells) => cells.length);
  const tables = [...byWidth]
    .filter(([width]) => width > 1)
    .sort(([, first], [, second]) => second.length - first.length);
  const [width, alike] = tables[0] ?? [];
  if (!width || !alike) return 0;
  if (rows[0]?.length === 1) {
    // Either a title above a table, or the header of one column whose values have this character.
    const [header = []] = alike;
    const singlesBelow = rows.slice(rows.indexOf(header)).filter((cells) => cells.length === 1).length;
    const isAmount = delimiter === ',' && /^\P{L}*\d,\d\P{L}*$/u.test(header.join());
    if (isAmount || singlesBelow >= alike.length || (alike.length === 1 && rows.length > 3)) return 0;
  }
  const strayQuotes = alike.filter((cells) => cells.some((cell) => /"[,;\t|]|[,;\t|]"/.test(cell))).length;
  // Whatever its cells hold, a file that is a flawless table under one separator was written with it.
  const isFlawless = alike.length === rows.length && rows.length > 1 && parsed.errors.length === 0;
  return (
    Number(isFlawless) +
    (alike.length - (strayQuotes + parsed.errors.length) / 2) / rows.length +
    Math.min(width, 50) / 10_000
  );
}

/** The separator of a table's cells, or undefined for one column. Papa Parse's own guess is misled by titles and decimal commas. */
export function findSeparator(text: string): string | undefined {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const scores = SEPARATORS.map((separator) => (sample.includes(separator) ? score(sample, separator) : 0));
  const best = Math.max(...scores);
  return best > 0 ? SEPARATORS[scores.indexOf(best)] : undefined;
}
