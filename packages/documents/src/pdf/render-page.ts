import { limits } from '@bridle/flow';
import { encode } from 'fast-png';
import { damaged } from '../failures.ts';
import { choosePages } from '../page-ranges.ts';
import { withPdf } from './pdfium.ts';
import { Fields } from './read-fields.ts';

export interface RenderOptions {
  /** From 1. */
  page: number;
  /** In pixels. A page that would then be too tall is drawn narrower. */
  width: number;
}

export interface RenderedPage {
  /** A PNG. */
  bytes: Uint8Array<ArrayBuffer>;
  width: number;
  height: number;
  /** The number of pages in the file. */
  pages: number;
}

const WHITE = 0xffffffff;
const [WITH_ANNOTATIONS, AS_RGBA] = [0x01, 0x10];

export function renderPage(bytes: Uint8Array, options: RenderOptions): Promise<RenderedPage> {
  return withPdf(bytes, (pdfium, document) => {
    const { api } = pdfium;
    const pages = api.FPDF_GetPageCount(document);
    choosePages(pages, String(options.page));
    const fields = new Fields(pdfium, document);
    const page = api.FPDF_LoadPage(document, options.page - 1);
    if (!page) throw damaged('PDF', `page ${options.page} cannot be opened`);
    const ratio = api.FPDF_GetPageHeightF(page) / api.FPDF_GetPageWidthF(page) || 1;
    const fit = (pixels: number): number => Math.min(Math.max(1, Math.round(pixels)), limits.pagePixels);
    const width = fit(Math.min(options.width, limits.pagePixels / ratio));
    const height = fit(width * ratio);

    const bitmap = api.FPDFBitmap_Create(width, height, 1);
    api.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
    const drawing = [bitmap, page, 0, 0, width, height, 0, WITH_ANNOTATIONS | AS_RGBA];
    api.FPDF_RenderPageBitmap(...drawing);
    fields.draw(drawing);
    const data = new Uint8Array(api.memory.buffer, api.FPDFBitmap_GetBuffer(bitmap), 4 * width * height);
    const png = new Uint8Array(encode({ width, height, data }));
    api.FPDFBitmap_Destroy(bitmap);
    api.FPDF_ClosePage(page);
    fields.close();
    return { bytes: png, width, height, pages };
  });
}
