import { asText, type Json } from '@bridle/flow';

/** A row that is not empty. A cell that a sheet leaves out is undefined. */
export interface Row {
  cells: (Json | undefined)[];
  /** Its place in the file, from 1. */
  number: number;
}

/** How many rows may stand above the header. */
const MOST_ABOVE = 30;

export function isFilled(cell: Json | undefined): boolean {
  return typeof cell === 'string' ? /\S/.test(cell) : cell !== undefined && cell !== null;
}

/** An amount, a date or a time, which seldom names a column. */
export function isFigure(cell: Json | undefined): boolean {
  const text = asText(cell);
  return text.length < 40 && /\d/.test(text) && /^(\p{Lu}{3} )?[^\p{L}]*(T[^\p{L}]*Z?| \p{Lu}{3})?$/u.test(text);
}

function countFilled({ cells }: Row): number {
  return cells.filter(isFilled).length;
}

/** The index of the row that names the columns: the first that is no title, note or "Account: 123" above the table. */
export function findHeader(rows: Row[]): number {
  const counts = rows.map(countFilled);
  const wide = counts.filter((count) => count > 1).sort((first, second) => first - second);
  const usual = wide[Math.floor(wide.length / 2)] ?? 1;
  const names = (row: Row): boolean => !row.cells.some(isFigure);

  for (const [index, row] of rows.slice(0, MOST_ABOVE).entries()) {
    const count = counts[index] as number;
    const next = rows[index + 1];
    const isApart = next !== undefined && next.number > row.number + 1;
    const isLabel = /:\s*$|^#\s/.test(asText(row.cells.find(isFilled)));
    const wider = rows.findIndex((_, other) => other > index && (counts[other] as number) > Math.max(1, count));
    if (wider < 0 || wider > MOST_ABOVE) {
      // In a single column, only an empty row tells a title from the header.
      const isTitle = count === 1 && isApart && rows[index + 2]?.number === next.number + 1 && names(next);
      if ((isTitle && index === 0) || (isLabel && next && (isApart || !names(row)))) continue;
      return index;
    }
    if (count === 1) {
      // A table of two columns, of which the first has no name.
      if (usual === 2 && !isFilled(row.cells[0]) && wider === index + 1 && !names(rows[wider] as Row)) return index;
      // One column, in which a later row has a stray cell.
      if (wide.length === 1 && wider > index + 4) return index;
      continue;
    }
    const isAbove = isLabel || count <= usual / 2 || (names(rows[wider] as Row) && (isApart || !names(row)));
    const hasGapBelow = (rows[wider] as Row).number - row.number > wider - index;
    if (!isAbove && !(hasGapBelow && count < usual && names(rows[wider] as Row))) return index;
  }
  return 0;
}

/** A name for each column, each different. */
export class ColumnNames {
  readonly #names: string[] = [];
  readonly #repeats = new Map<string, number>();

  constructor(header: Row['cells']) {
    const given = Array.from(header, (cell) => asText(cell).replace(/\s+/g, ' ').trim());
    // A made-up name must not take that of a later column.
    for (const name of given) this.#repeats.set(name, 0);
    for (const [column, name] of given.entries()) if (name) this.#names[column] = this.#unique(name);
  }

  isNamed(column: number): boolean {
    return this.#names[column] !== undefined;
  }

  of(column: number): string {
    if (!this.isNamed(column)) {
      const name = `column_${column + 1}`;
      this.#names[column] = this.#repeats.has(name) ? this.#unique(name) : name;
    }
    return this.#names[column] as string;
  }

  #unique(name: string): string {
    let count = (this.#repeats.get(name) ?? 0) + 1;
    while (count > 1 && this.#repeats.has(`${name}_${count}`)) count++;
    this.#repeats.set(name, count);
    return count > 1 ? `${name}_${count}` : name;
  }
}
