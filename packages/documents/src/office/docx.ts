import { escapeHtml, finalFailure } from '@bridle/flow';
import mammoth from 'mammoth';
import { htmlTables, htmlToMarkdown } from '../html/whole-document.ts';
import { giveText, type Reader } from '../reader.ts';
import { addTableOf } from '../tables/as-rows.ts';
import { childrenOf, findAll, textOf, type XmlElement } from '../xml/parse-xml.ts';
import { OfficeFile } from './office-file.ts';

const styleMap = [
  "p[style-name='Title'] => h1:fresh",
  "p[style-name='Quote'] => blockquote > p:fresh",
  'comment-reference => sup',
];

async function bodyOf(file: OfficeFile): Promise<string> {
  // Given the archive, and not its bytes, Mammoth unpacks nothing past our limits.
  const archive = { exists: (path: string) => file.has(path), read: (path: string) => file.text(path) };
  const { value } = await mammoth.convertToHtml({ file: archive } as never, {
    styleMap,
    includeEmbeddedStyleMap: false,
    externalFileAccess: false,
    convertImage: mammoth.images.imgElement(async () => ({ src: '' })),
  });
  // Few authors mark a table's first row as its header. The arrows lead back from notes.
  return value
    .replace(/<table><tr>.*?<\/tr>/gs, (row) =>
      row.includes('<table>', 1) ? row : row.replace(/(?<=<\/?)td\b/g, 'th'),
    )
    .replace(/ ?<a href="#[\w-]+-ref-\d+">↑<\/a>/g, '');
}

function lineOf(element: XmlElement): string {
  if (element.name === 't') return textOf(element);
  if (element.name === 'Fallback') return '';
  return /^(tab|ptab|br|p)$/.test(element.name)
    ? ` ${childrenOf(element).map(lineOf).join('')}`
    : childrenOf(element).map(lineOf).join('');
}

/** Mammoth leaves out the pages' headers and footers, where a letter has its sender and an invoice its bank account. */
async function marginOf(file: OfficeFile, kind: 'header' | 'footer'): Promise<string> {
  const lines = new Set<string>();
  for (const { type, target } of await file.relations((await file.mainPart()) ?? '')) {
    if (type === kind)
      for (const paragraph of findAll(await file.xml(target), 'p')) lines.add(lineOf(paragraph).trim());
  }
  return [...lines].flatMap((line) => (/^\d*$/.test(line) ? [] : `<p>${escapeHtml(line)}</p>`)).join('');
}

export const docx: Reader = {
  async text({ bytes }, _options, result) {
    const file = await OfficeFile.open(bytes);
    const html = (await marginOf(file, 'header')) + (await bodyOf(file)) + (await marginOf(file, 'footer'));
    const text = htmlToMarkdown(html);
    if (!text && html.includes('<img')) {
      throw finalFailure(
        'no_text',
        'The document has only pictures, and no text. Save it as a PDF, and give that to an agent as an attachment.',
      );
    }
    giveText(result, text);
  },
  rows: async ({ bytes }, options, result) =>
    addTableOf(htmlTables(await bodyOf(await OfficeFile.open(bytes))), options, result),
};
