import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { asText, escapeHtml, finalFailure, type Json } from '@bridle/flow';
import { ZipFile } from 'yazl';

const MOST_ROWS = 1_048_576;
const CELL_CHARACTERS = 32_767;
const MEASURED_ROWS = 200;
const CHUNK_CHARACTERS = 256 * 1024;

const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;

function relations(targets: Record<string, string>): string {
  const lines = Object.entries(targets).map(
    ([type, target]) => `<Relationship Id="${type}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${lines.join('')}</Relationships>`;
}

const typeOf = (part: string, type: string): string =>
  `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
const font = (weight: string): string => `<font>${weight}<sz val="11"/><name val="Calibri"/></font>`;
const fill = (pattern: string): string => `<fill><patternFill patternType="${pattern}"/></fill>`;
const style = (ids: string): string => `<xf ${ids} fillId="0" borderId="0"/>`;

/** All of a workbook but its one sheet. Style 1 is the header's, and style 2 shows all digits of a whole number. */
const fixedParts = {
  '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">\
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>\
<Default Extension="xml" ContentType="application/xml"/>\
${typeOf('workbook', 'sheet.main')}${typeOf('worksheets/sheet1', 'worksheet')}${typeOf('styles', 'styles')}</Types>`,
  '_rels/.rels': relations({ officeDocument: 'xl/workbook.xml' }),
  'xl/_rels/workbook.xml.rels': relations({ worksheet: 'worksheets/sheet1.xml', styles: 'styles.xml' }),
  'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONS}"><bookViews><workbookView/></bookViews>\
<sheets><sheet name="Sheet1" sheetId="1" r:id="worksheet"/></sheets></workbook>`,
  'xl/styles.xml': `<styleSheet ${MAIN}><fonts count="2">${font('')}${font('<b/>')}</fonts>\
<fills count="2">${fill('none')}${fill('gray125')}</fills>\
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>\
<cellStyleXfs count="1">${style('numFmtId="0" fontId="0"')}</cellStyleXfs>\
<cellXfs count="3">${style('numFmtId="0" fontId="0" xfId="0"')}${style('numFmtId="0" fontId="1" xfId="0" applyFont="1"')}\
${style('numFmtId="1" fontId="0" xfId="0" applyNumberFormat="1"')}</cellXfs>\
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`,
};

/** Also with Excel's own escape, for what XML cannot hold and for a text that would be taken for that escape. */
function escaped(text: string): string {
  if (!/[^ #-%(-;?-^a-~]/.test(text)) return text;
  return escapeHtml(text).replace(
    /(?![\t\n])[\p{Cc}\p{Cs}\uFDD0-\uFDEF\uFFFE\uFFFF]|_(?=x[\da-fA-F]{4})/gu,
    (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );
}

/** A text is stored as one, and so is never a formula. So is a number that Excel would cut to 15 digits. */
function cellOf(value: Json, letters: string, row: number): string {
  if (value === null) return '';
  const start = `<c r="${letters}${row}"`;
  const weight = row === 1 ? ' s="1"' : '';
  if (typeof value === 'boolean') return `${start}${weight} t="b"><v>${Number(value)}</v></c>`;
  if (typeof value === 'number') {
    const whole = Number.isInteger(value) ? Math.abs(value) : 0;
    if (whole < 1e15) return `${start}${whole < 1e11 ? weight : ' s="2"'}><v>${value}</v></c>`;
  }
  const text = asText(value);
  if (text.length > CELL_CHARACTERS) {
    const detail = `Row ${row} has a text longer than Excel's limit of ${CELL_CHARACTERS} characters. Write CSV or JSON.`;
    throw finalFailure('too_large', detail);
  }
  const space = text === text.trim() ? '' : ' xml:space="preserve"';
  return `${start}${weight} t="inlineStr"><is><t${space}>${escaped(text)}</t></is></c>`;
}

function lettersOf(column: number): string {
  return column < 0 ? '' : lettersOf(Math.floor(column / 26) - 1) + String.fromCharCode(65 + (column % 26));
}

function* sheetOf(grid: Json[][]): Generator<Buffer> {
  const letters = (grid[0] ?? []).map((_, column) => lettersOf(column));
  const measured = grid.slice(0, MEASURED_ROWS);
  const columns = letters.map((_, column) => {
    const width = Math.min(60, Math.max(8, ...measured.map((cells) => asText(cells[column]).length + 2)));
    return `<col min="${column + 1}" max="${column + 1}" width="${width}" customWidth="1"/>`;
  });
  let xml = `${DECLARATION}<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0">\
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>\
${columns.length > 0 ? `<cols>${columns.join('')}</cols>` : ''}<sheetData>`;
  for (const [index, cells] of grid.entries()) {
    xml += `<row r="${index + 1}">`;
    for (const [column, name] of letters.entries()) xml += cellOf(cells[column] ?? null, name, index + 1);
    xml += '</row>';
    if (xml.length < CHUNK_CHARACTERS) continue;
    yield Buffer.from(xml);
    xml = '';
  }
  yield Buffer.from(`${xml}</sheetData></worksheet>`);
}

/** A workbook of one sheet, whose first row is bold and stays in view. */
export async function xlsxOf(grid: Json[][]): Promise<Uint8Array<ArrayBuffer>> {
  if (grid.length > MOST_ROWS) throw finalFailure('too_large', `Excel holds at most ${MOST_ROWS} rows. Write CSV.`);
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  for (const [path, xml] of Object.entries(fixedParts)) zip.addBuffer(Buffer.from(DECLARATION + xml), path);
  const sheet = Readable.from(sheetOf(grid)).on('error', (error) => output.destroy(error));
  zip.addReadStream(sheet, 'xl/worksheets/sheet1.xml', { compressionLevel: 3 });
  zip.end();
  return new Uint8Array(await buffer(output));
}
