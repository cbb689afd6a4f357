import { inFrame, type Span } from './geometry.ts';
import type { Pdfium } from './pdfium.ts';

const [FREE_TEXT, WIDGET] = [3, 20];
const [CHECK_BOX, RADIO_BUTTON, COMBO_BOX, TEXT_FIELD] = [2, 3, 4, 6];
const HIDDEN = 2;
/** Room for PDFium's table of callbacks, of which none is given. */
const FORM_INFO_BYTES = 512;

/** What people have filled in or typed onto a PDF, which is not part of its pages' text. */
export class Fields {
  readonly #pdfium: Pdfium;
  readonly #info: number;
  readonly #contentsKey: number;
  readonly #form: number;

  constructor(pdfium: Pdfium, document: number) {
    const { api } = pdfium;
    this.#pdfium = pdfium;
    this.#info = api.malloc(FORM_INFO_BYTES + 16);
    this.#contentsKey = this.#info + FORM_INFO_BYTES;
    const memory = Buffer.from(api.memory.buffer, this.#info, FORM_INFO_BYTES + 16).fill(0);
    const version = 1;
    memory.writeInt32LE(version);
    memory.write('Contents', FORM_INFO_BYTES);
    this.#form = api.FPDF_GetFormType(document) ? api.FPDFDOC_InitFormFillEnvironment(document, this.#info) : 0;
  }

  /** Each value as a span, in the place of its field. */
  read(page: number, turn: number, size: number): Span[] {
    const { api, scratch } = this.#pdfium;
    const spans: Span[] = [];
    for (let index = 0, count = api.FPDFPage_GetAnnotCount(page); index < count; index++) {
      const annotation = api.FPDFPage_GetAnnot(page, index);
      const text = this.#valueOf(annotation).replace(/\s+/g, ' ').trim();
      if (text && !(api.FPDFAnnot_GetFlags(annotation) & HIDDEN) && api.FPDFAnnot_GetRect(annotation, scratch)) {
        const [left, top, right, bottom] = [0, 1, 2, 3].map((side) => this.#pdfium.float(side)) as [
          number,
          number,
          number,
          number,
        ];
        const box = inFrame(turn, left, Math.min(top, bottom), right, Math.max(top, bottom));
        const y = Math.min((box.top + box.bottom) / 2, box.top + size) + 0.3 * size;
        const end = Math.min(box.right, box.left + 0.5 * size * text.length);
        spans.push({ text, left: box.left + 1, right: end - 0.2 * size, y, size, isBold: false, order: Infinity });
      }
      api.FPDFPage_CloseAnnot(annotation);
    }
    return spans;
  }

  /** Draws them over a page, given the arguments with which that was rendered. */
  draw(drawing: number[]): void {
    if (this.#form) this.#pdfium.api.FPDF_FFLDraw(this.#form, ...drawing);
  }

  close(): void {
    if (this.#form) this.#pdfium.api.FPDFDOC_ExitFormFillEnvironment(this.#form);
    this.#pdfium.api.free(this.#info);
  }

  #valueOf(annotation: number): string {
    const { api } = this.#pdfium;
    const subtype = api.FPDFAnnot_GetSubtype(annotation);
    if (subtype === FREE_TEXT) {
      return this.#pdfium.text(
        (place, size) => api.FPDFAnnot_GetStringValue(annotation, this.#contentsKey, place, size),
        'utf16le',
      );
    }
    if (subtype !== WIDGET || !this.#form) return '';
    const type = api.FPDFAnnot_GetFormFieldType(this.#form, annotation);
    if (type === CHECK_BOX || type === RADIO_BUTTON) return api.FPDFAnnot_IsChecked(this.#form, annotation) ? '☒' : '☐';
    if (type < COMBO_BOX || type > TEXT_FIELD) return '';
    return this.#pdfium.text(
      (place, size) => api.FPDFAnnot_GetFormFieldValue(this.#form, annotation, place, size),
      'utf16le',
    );
  }
}
