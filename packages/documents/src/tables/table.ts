import { finalFailure, limits } from '@bridle/flow';
import { checkColumns } from '../failures.ts';
import { findHeader, isFilled, type Row } from './header.ts';

/** Rows that are looked at before the header is chosen. */
const SAMPLE_ROWS = 100;

export interface TableStart {
  above: Row[];
  header: Row | undefined;
  /** The first rows below it. */
  sample: Row[];
}

/** Takes the rows below the header, and returns false once it has enough. */
export type TakeRow = (row: Row) => boolean;

/** A workbook stores a text once, and may name it in every cell. */
function checkLength({ cells, number }: Row): void {
  let characters = 0;
  for (const cell of cells) if (typeof cell === 'string') characters += cell.length;
  if (characters > limits.valueCharacters)
    throw finalFailure('too_large', `Row ${number} alone is too large for a step.`);
}

/** Takes a file's rows one at a time, drops the empty ones, finds the header, and passes on the rest. */
export class Table {
  readonly #begin: (start: TableStart) => TakeRow;
  readonly #headerRow: number | undefined;
  readonly #first: Row[] = [];
  #take: TakeRow | undefined;
  #wantsMore = true;

  constructor(headerRow: number | undefined, begin: (start: TableStart) => TakeRow) {
    this.#headerRow = headerRow;
    this.#begin = begin;
  }

  /** Whether the header is found, and rows are passed on as they come. */
  get hasStarted(): boolean {
    return this.#take !== undefined;
  }

  /** Returns false once no more rows are wanted. */
  add(row: Row): boolean {
    checkColumns(row.cells.length);
    checkLength(row);
    if (!this.#wantsMore || !row.cells.some(isFilled)) return this.#wantsMore;
    if (this.#take) this.#wantsMore = this.#take(row);
    else if (this.#first.push(row) >= SAMPLE_ROWS + (this.#headerRow ?? 0)) this.#start();
    return this.#wantsMore;
  }

  finish(): void {
    if (!this.#take) this.#start();
  }

  #start(): void {
    const rows = this.#first;
    const index =
      this.#headerRow === undefined ? findHeader(rows) : rows.findIndex(({ number }) => number === this.#headerRow);
    if (index < 0 && this.#headerRow) {
      throw finalFailure(
        'invalid_table',
        `Row ${this.#headerRow} is empty, so it cannot be the header. Change \`headerRow\`.`,
      );
    }
    const sample = rows.slice(index + 1);
    this.#take = this.#begin({ above: rows.slice(0, Math.max(0, index)), header: rows[index], sample });
    this.#wantsMore = sample.every(this.#take);
  }
}

/** Passes a whole grid through a table. */
export function fillTable(table: Table, grid: Row['cells'][]): void {
  grid.every((cells, index) => table.add({ cells, number: index + 1 }));
  table.finish();
}
