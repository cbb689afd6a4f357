import { type Page, type PageSource, inHtmlThreads as run } from '@bridle/documents';
import { BridleError, refusal, toBridleError } from '@bridle/flow';
import type { TaskOptions } from '@bridle/threads';
import { quoted } from '../../../failures.ts';

function unreadable(error: unknown, { signal }: TaskOptions): never {
  if (signal?.aborted) throw toBridleError(error);
  const detail = `The page could not be read: ${toBridleError(error).message}.`;
  throw new BridleError('unreadable_page', detail, { delivery: 'answered', retryable: false, cause: error });
}

/** `extractPage`, off the main thread. */
export function extractOffThread(source: PageSource, task: TaskOptions): Promise<Page | undefined> {
  return run('extractPage', source, task).catch((error) => unreadable(error, task));
}

/** Refuses text that is not a CSS selector. */
export async function checkSelector(selector: string, task: TaskOptions): Promise<void> {
  const fault = await run('selectorFault', selector, task).catch((error) => unreadable(error, task));
  if (fault) throw refusal('invalid_selector', `${quoted(selector)} is not a CSS selector: ${fault}.`);
}
