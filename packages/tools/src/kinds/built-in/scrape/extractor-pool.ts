import { availableParallelism } from 'node:os';
import { BridleError, refusal, toBridleError } from '@bridle/flow';
import { ThreadPool } from '@bridle/threads';
import { quoted } from '../../../failures.ts';
import type { Page, PageSource } from './extract-page.ts';

const MAX_THREADS = 4;
const IDLE_MILLISECONDS = 30_000;

const threads = Math.min(MAX_THREADS, availableParallelism());
const pool = new ThreadPool(new URL('./extract.worker.ts', import.meta.url), threads, IDLE_MILLISECONDS);

async function run<Result>(name: string, task: unknown, signal: AbortSignal): Promise<Result> {
  try {
    return await pool.run<Result>(name, task, signal);
  } catch (error) {
    if (signal.aborted) throw toBridleError(signal.reason);
    const detail = `The page could not be read: ${toBridleError(error).message}.`;
    throw new BridleError('unreadable_page', detail, { delivery: 'answered', retryable: false, cause: error });
  }
}

/** `extractPage`, off the main thread. */
export function extractOffThread(source: PageSource, signal: AbortSignal): Promise<Page | undefined> {
  return run('extractPage', source, signal);
}

/** Refuses text that is not a CSS selector. */
export async function checkSelector(selector: string, signal: AbortSignal): Promise<void> {
  const fault = await run<string | undefined>('selectorFault', selector, signal);
  if (fault) throw refusal('invalid_selector', `${quoted(selector)} is not a CSS selector: ${fault}.`);
}

export function closeExtractors(): Promise<void> {
  return pool.close();
}
