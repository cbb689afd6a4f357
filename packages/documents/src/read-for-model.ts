import { asText, toBridleError } from '@bridle/flow';
import type { TaskOptions } from '@bridle/threads';
import { type ImageFormat, imageFormats } from './image/image-formats.ts';
import type { DocumentSource } from './options.ts';
import { readDocument } from './read-document.ts';
import { runTask } from './run-task.ts';

/** The forms in which a model may be given a file. It has at least one. */
export interface ModelForms {
  /** An image or a PDF itself, unless it is larger than was asked for. */
  media?: { type: string; base64: string; pages: number };
  text?: string;
}

async function readImage(bytes: Uint8Array, type: string, format: ImageFormat, task: TaskOptions): Promise<ModelForms> {
  const fitted = await runTask('fitImage', { bytes, format }, task);
  const [shown, shownType] = fitted.length > 0 ? [fitted, 'image/jpeg'] : [bytes, type.replace('apng', 'png')];
  return { media: { type: shownType, base64: shown.toBase64(), pages: 1 } };
}

async function readPdf(source: DocumentSource, base64: string, task: TaskOptions): Promise<ModelForms> {
  const type = 'application/pdf';
  try {
    const { text, pages } = await readDocument({ ...source, bytes: source.bytes.slice() }, { as: 'text' }, task);
    return { media: { type, base64, pages: Number(pages) }, text: asText(text) };
  } catch (error) {
    if (toBridleError(error).code !== 'no_text') throw error;
    const { pages } = await runTask('countPages', source.bytes, task);
    return { media: { type, base64, pages } };
  }
}

/** Reads a file in the pool of threads, by its content and not its name. A PDF of over `mediaBytes` is read as text alone. */
export async function readForModel(source: DocumentSource, mediaBytes: number, task: TaskOptions): Promise<ModelForms> {
  const bytes = new Uint8Array(source.bytes.buffer, source.bytes.byteOffset, source.bytes.length);
  const { fileTypeFromBuffer } = await import('file-type');
  const { mime = '' } = (await fileTypeFromBuffer(bytes.subarray(0, 256)).catch(() => undefined)) ?? {};
  const format = imageFormats[mime as keyof typeof imageFormats] as ImageFormat | undefined;
  // A text may begin with a signature's letters, as "BMW" does, but it has no zero byte.
  if (format && bytes.subarray(0, 256).includes(0)) return readImage(bytes, mime, format, task);
  // A web page that makes a PDF often writes a blank line or a BOM before it, which a provider may not take.
  const start = /^\W*(?=%PDF-)/.exec(Buffer.from(bytes.subarray(0, 256)).toString('latin1'))?.[0].length;
  if (start !== undefined && bytes.length <= mediaBytes)
    return readPdf({ ...source, bytes }, bytes.subarray(start).toBase64(), task);
  return { text: asText((await readDocument(source, { as: 'text' }, task)).text) };
}
