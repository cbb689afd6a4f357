import { finalFailure } from '@bridle/flow';
import { escapeText } from '../markdown.ts';
import { pageMarker } from '../page-markers.ts';
import { choosePages } from '../page-ranges.ts';
import type { Reader } from '../reader.ts';
import { withPdf } from './pdfium.ts';

export const pdf: Reader = {
  text: ({ bytes }, options, result) =>
    withPdf(bytes, ({ api }, document) => {
      const count = api.FPDF_GetPageCount(document);
      const texts = choosePages(count, options.pages).map((number) => {
        const page = api.FPDF_LoadPage(document, number - 1);
        const text = api.FPDFText_LoadPage(page);
        const characters = Array.from({ length: api.FPDFText_CountChars(text) }, (_, index) =>
          String.fromCodePoint(api.FPDFText_GetUnicode(text, index)),
        );
        api.FPDFText_ClosePage(text);
        api.FPDF_ClosePage(page);
        return { number, text: escapeText(characters.join('').replaceAll('\r', '').trim()) };
      });
      if (texts.every(({ text }) => !text)) {
        throw finalFailure('no_text', 'The PDF has no text, as with a scan. Give it to an agent as an attachment.');
      }
      result.add('text', texts.map(({ number, text }) => `${pageMarker(number)}\n\n${text}`).join('\n\n'));
      result.add('pages', count);
    }),
};
