import { finalFailure, type Json, parseForeignNumber } from '@bridle/flow';
import { checkColumns, damaged } from '../failures.ts';
import type { Row } from '../tables/header.ts';
import type { RowList } from '../tables/row-list.ts';
import type { Table } from '../tables/table.ts';
import { childAt, childrenOf, createXmlParser, localName } from '../xml/parse-xml.ts';
import { numberReaders, type ReadNumber } from './cell-formats.ts';
import { OfficeFile, relationId } from './office-file.ts';
import { skipRows } from './skip-rows.ts';

export interface Sheet {
  name: string;
  path: string;
  isHidden: boolean;
}

const LONGEST_CELL_MARKUP = 2 * 1024 * 1024;

/** Gathers the text of `<t>` and `<v>`, without the readings that Japanese text has above it. */
class CellText {
  #text = '';
  #isInside = false;
  #isReading = false;

  mark(name: string, isOpen: boolean): void {
    if (name === 't' || name === 'v') this.#isInside = isOpen;
    else if (name === 'rPh') this.#isReading = isOpen;
  }

  readonly add = (text: string): void => {
    if (this.#isInside && !this.#isReading) this.#text += text;
  };

  take(): string {
    const text = this.#text;
    this.#text = '';
    // How Excel writes what XML cannot hold.
    const whole = text.includes('_x')
      ? text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
      : text;
    return whole.includes('\r') ? whole.replace(/\r+\n?/g, '\n') : whole;
  }
}

/** From 0, of a reference such as `AB12`. */
function columnOf(reference: string): number {
  let column = 0;
  for (let index = 0; reference.charCodeAt(index) >= 65; index++)
    column = column * 26 + (reference.charCodeAt(index) & 31);
  return column - 1;
}

/** The parser reads an unfinished text again with each chunk, so an endless one would take the square of its length. */
async function* withShortCells(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let unbroken = 0;
  for await (const chunk of chunks) {
    unbroken = chunk.includes('<') ? 0 : unbroken + chunk.length;
    if (unbroken > LONGEST_CELL_MARKUP) throw damaged('workbook', 'a cell is far longer than Excel allows');
    yield chunk;
  }
}

async function readSharedTexts(file: OfficeFile, path: string | undefined): Promise<string[]> {
  const texts: string[] = [];
  if (!path || !file.has(path)) return texts;
  const cell = new CellText();
  const parser = createXmlParser({
    open: (name) => cell.mark(localName(name), true),
    close: (name) => (localName(name) === 'si' ? void texts.push(cell.take()) : cell.mark(localName(name), false)),
    text: cell.add,
  });
  for await (const chunk of withShortCells(file.stream(path))) parser.write(chunk);
  parser.end();
  return texts;
}

/** Streams a sheet's rows, so that a part of a large one costs no more than the way to it. */
export class Workbook {
  readonly sheets: Sheet[];
  readonly #file: OfficeFile;
  readonly #texts: string[];
  readonly #numbers: ReadNumber[];

  private constructor(file: OfficeFile, sheets: Sheet[], texts: string[], numbers: ReadNumber[]) {
    this.#file = file;
    this.sheets = sheets;
    this.#texts = texts;
    this.#numbers = numbers;
  }

  static async open(bytes: Uint8Array, isForText: boolean): Promise<Workbook> {
    const file = await OfficeFile.open(bytes);
    const path = (await file.mainPart()) ?? '';
    const book = await file.xml(path);
    const relations = await file.relations(path);
    const partOf = (wanted: string): string | undefined => relations.find(({ type }) => type === wanted)?.target;
    const sheets = childrenOf(childAt(book, 'sheets')).flatMap((sheet) => {
      const relation = relations.find(({ id, type }) => id === relationId(sheet) && type === 'worksheet');
      const { name = '', state = 'visible' } = sheet.attributes;
      return relation ? [{ name, path: relation.target, isHidden: state !== 'visible' }] : [];
    });
    if (sheets.length === 0) throw damaged('workbook', 'it has no sheet');
    const from1904 = /^(1|true)$/.test(childAt(book, 'workbookPr')?.attributes.date1904 ?? '');
    const numbers = numberReaders(await file.xml(partOf('styles')), from1904, isForText);
    return new Workbook(file, sheets, await readSharedTexts(file, partOf('sharedStrings')), numbers);
  }

  /** The sheet of that name or number, or else all that show. */
  choose(wanted: string | number | undefined): Sheet[] {
    const shown = this.sheets.filter(({ isHidden }) => !isHidden);
    if (wanted === undefined) return shown;
    const fold = (name: string): string => name.normalize().trim().toLowerCase();
    const named = typeof wanted === 'string' ? this.sheets.find(({ name }) => fold(name) === fold(wanted)) : undefined;
    const sheet = named ?? shown[Number(wanted) - 1];
    if (sheet) return [sheet];
    const names = shown.slice(0, 50).map(({ name }) => JSON.stringify(name));
    throw finalFailure('no_such_sheet', `The workbook has no such sheet. Set \`sheet\` to one of ${names.join(', ')}.`);
  }

  async read(sheet: Sheet, table: Table, list?: RowList): Promise<void> {
    const text = new CellText();
    let row: Row = { cells: [], number: 0 };
    let cell: Record<string, string> = {};
    let column = -1;
    let hasFormula = false;
    let hasValue = false;
    let wantsMore = true;
    const parser = createXmlParser({
      open: (tag, attributes) => {
        const name = localName(tag);
        if (name === 'c') {
          cell = attributes();
          column = cell.r ? columnOf(cell.r) : column + 1;
          hasFormula = hasValue = false;
        } else if (name === 'row') {
          row = { cells: [], number: Number(attributes().r ?? row.number + 1) };
          column = -1;
        } else if (name === 'f') hasFormula = true;
        else text.mark(name, true);
      },
      close: (tag) => {
        const name = localName(tag);
        if (name === 'c' && wantsMore) {
          const stored = text.take();
          if (stored !== '') {
            checkColumns(column + 1);
            row.cells[column] = this.#valueOf(stored, cell);
          } else if (hasFormula && !(hasValue && cell.t === 'str')) throw notWorkedOut(cell.r ?? `Row ${row.number}`);
        } else if (name === 'row') wantsMore = table.add(row);
        else {
          hasValue ||= name === 'v';
          text.mark(name, false);
        }
      },
      text: text.add,
    });
    for await (const chunk of withShortCells(this.#file.stream(sheet.path))) {
      if (list?.isSkipping && table.hasStarted) skipRows(chunk, list, this.#texts, parser);
      else parser.write(chunk);
      if (!wantsMore) break;
    }
    if (wantsMore) parser.end();
    table.finish();
  }

  #valueOf(stored: string, { t: type = 'n', s: style = '0' }: Record<string, string>): Json {
    if (type === 's') return this.#texts[Number(stored)] ?? null;
    if (type === 'b') return stored === '1' || stored === 'true';
    if (type === 'd') return stored.replace(/T00:00:00(\.0+)?Z?$/, '');
    const number = Number(stored);
    if (type !== 'n' || !Number.isFinite(number)) return stored;
    if (Math.abs(number) > Number.MAX_SAFE_INTEGER && /^-?[1-9]\d*$/.test(stored)) return parseForeignNumber(stored);
    return (this.#numbers[Number(style)] ?? Number)(number);
  }
}

function notWorkedOut(place: string): Error {
  const detail = `${place.slice(0, 20)} has a formula whose result was never saved. Open the workbook in a spreadsheet program, and save it.`;
  return finalFailure('invalid_table', detail);
}
