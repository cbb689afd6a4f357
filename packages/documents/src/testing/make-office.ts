import { strToU8, zipSync } from 'fflate';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;

export function makeZip(parts: Record<string, string | Uint8Array>): Uint8Array {
  const entries = Object.entries(parts).map(([path, part]) => [path, typeof part === 'string' ? strToU8(part) : part]);
  return zipSync(Object.fromEntries(entries), { level: 1 });
}

/** Their ids are r0, r1 and so on. */
function relations(targets: [type: string, target: string][]): string {
  const lines = targets.map(
    ([type, target], index) => `<Relationship Id="r${index}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${lines.join('')}</Relationships>`;
}

interface WorkbookParts {
  /** The content of each `<si>`. */
  texts?: string[];
  /** The number format of each style after the first: a built-in one's id, or a pattern. */
  formats?: (number | string)[];
  hidden?: string[];
  from1904?: boolean;
}

/** A workbook, from each sheet's `<row>` elements by its name. */
export function makeXlsx(sheets: Record<string, string>, parts: WorkbookParts = {}): Uint8Array {
  const { texts = [], formats = [], hidden = [], from1904 = false } = parts;
  const names = Object.keys(sheets);
  const listed = names.map(
    (name, index) => `<sheet name="${name}" r:id="r${index}"${hidden.includes(name) ? ' state="hidden"' : ''}/>`,
  );
  const own = formats.map((code, index) => `<numFmt numFmtId="${200 + index}" formatCode="${code}"/>`);
  const styles = formats.map((code, index) => `<xf numFmtId="${typeof code === 'number' ? code : 200 + index}"/>`);
  return makeZip({
    '_rels/.rels': relations([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `<workbook xmlns:r="${RELATIONS}"><workbookPr date1904="${from1904}"/><sheets>${listed.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations([
      ...names.map((_, index): [string, string] => ['worksheet', `sheet${index}.xml`]),
      ['styles', 'styles.xml'],
      ['sharedStrings', 'texts.xml'],
    ]),
    'xl/styles.xml': `<styleSheet><numFmts>${own.join('')}</numFmts><cellXfs><xf numFmtId="0"/>${styles.join('')}</cellXfs></styleSheet>`,
    'xl/texts.xml': `<sst>${texts.map((text) => `<si>${text}</si>`).join('')}</sst>`,
    ...Object.fromEntries(
      names.map((name, index) => [
        `xl/sheet${index}.xml`,
        `<worksheet><sheetData>${sheets[name]}</sheetData></worksheet>`,
      ]),
    ),
  });
}

/** A Word document, from the content of its body and of its footer. */
export function makeDocx(body: string, footer = ''): Uint8Array {
  const namespace = `xmlns:w="${SCHEMAS}/wordprocessingml/2006/main"`;
  return makeZip({
    '_rels/.rels': relations([['officeDocument', 'word/document.xml']]),
    'word/_rels/document.xml.rels': relations([['footer', 'footer.xml']]),
    'word/document.xml': `<w:document ${namespace}><w:body>${body}</w:body></w:document>`,
    'word/footer.xml': `<w:ftr ${namespace}>${footer}</w:ftr>`,
  });
}

/** A presentation, from each slide's shapes. The parts are numbered backwards, as after reordering. */
export function makePptx(slides: string[]): Uint8Array {
  const pathOf = (index: number): string => `slide${slides.length - index}.xml`;
  return makeZip({
    '_rels/.rels': relations([['officeDocument', 'ppt/presentation.xml']]),
    'ppt/presentation.xml': `<p:presentation><p:sldIdLst>${slides.map((_, index) => `<p:sldId r:id="r${index}"/>`).join('')}</p:sldIdLst></p:presentation>`,
    'ppt/_rels/presentation.xml.rels': relations(slides.map((_, index) => ['slide', pathOf(index)])),
    ...Object.fromEntries(
      slides.map((shapes, index) => [
        `ppt/${pathOf(index)}`,
        `<p:sld><p:cSld><p:spTree>${shapes}</p:spTree></p:cSld></p:sld>`,
      ]),
    ),
  });
}
