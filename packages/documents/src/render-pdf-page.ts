import type { TaskOptions } from '@bridle/threads';
import type { RenderedPage, RenderOptions } from './pdf/render-page.ts';
import { inOwnBuffer, runTask } from './run-task.ts';

const USUAL_WIDTH = 1200;

/**
 * Draws one page of a PDF as a PNG, in the pool of threads and under the limits of a document. By default it is the
 * first. Bytes that own their whole buffer are empty afterwards. Throws a `BridleError` that names the remedy.
 */
export function renderPdfPage(
  pdf: Uint8Array,
  { page = 1, width = USUAL_WIDTH }: Partial<RenderOptions>,
  task: TaskOptions,
): Promise<RenderedPage> {
  const bytes = inOwnBuffer(pdf);
  return runTask('render', { bytes, options: { page, width } }, task, [bytes.buffer]);
}
