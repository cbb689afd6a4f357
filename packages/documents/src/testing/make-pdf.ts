import { deflateSync } from 'node:zlib';

/** Draws a text in Helvetica, with `y` counted from the top of an A4 page. */
export function textAt(x: number, y: number, text: string, { size = 10, isBold = false } = {}): string {
  return `BT /${isBold ? 'B' : 'R'} ${size} Tf ${x} ${842 - y} Td (${text.replace(/[()\\]/g, '\\$&')}) Tj ET\n`;
}

/** Draws a table with no rules, from `y` down. */
export function tableAt(y: number, rows: string[][], { hasHeader = true } = {}): string {
  const draw = (cells: string[], row: number): string[] =>
    cells.map((cell, column) => textAt(60 + 120 * column, y + 18 * row, cell, { isBold: hasHeader && row === 0 }));
  return rows.flatMap(draw).join('');
}

/** A PDF with a page for each of these content streams. Bytes are taken to be deflated already. */
export function makePdf(pages: (string | Buffer)[], { trailer = '', box = '0 0 595 842' } = {}): Buffer {
  const font = (name: string): string => `<</Type/Font/Subtype/Type1/BaseFont/${name}/Encoding/WinAnsiEncoding>>`;
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, index) => `${5 + 2 * index} 0 R`).join(' ')}]>>`,
    font('Helvetica'),
    font('Helvetica-Bold'),
    ...pages.flatMap((content, index) => {
      const stream = typeof content === 'string' ? deflateSync(Buffer.from(content, 'latin1')) : content;
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[${box}]/Resources<</Font<</R 3 0 R/B 4 0 R>>>>/Contents ${6 + 2 * index} 0 R>>`,
        `<</Length ${stream.length}/Filter/FlateDecode>>\nstream\n${stream.toString('latin1')}\nendstream`,
      ];
    }),
  ];
  let body = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(body.length).padStart(10, '0')} 00000 n \n`;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const end = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R${trailer}>>\nstartxref\n${body.length}\n%%EOF\n`;
  return Buffer.from(body + table + end, 'latin1');
}
