import { availableParallelism } from 'node:os';
import { BridleError, refusal, toBridleError } from '@bridle/flow';
import type { Piscina } from 'piscina';
import { quoted } from '../built-in.ts';
import type { Page, PageSource } from './extract-page.ts';

const MAX_THREADS = 4;
const IDLE_MILLISECONDS = 30_000;
const HEAP_MEGABYTES = 1024;

let pool: Promise<Piscina> | undefined;

async function openPool(): Promise<Piscina> {
  const { Piscina } = await import('piscina');
  return new Piscina({
    filename: new URL('./extract.worker.ts', import.meta.url).href,
    minThreads: 0,
    maxThreads: Math.min(MAX_THREADS, availableParallelism()),
    idleTimeout: IDLE_MILLISECONDS,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MEGABYTES },
    recordTiming: false,
  });
}

/** Runs an export of the worker. An abort ends the thread. */
async function run<Result>(name: string, task: unknown, signal: AbortSignal): Promise<Result> {
  pool ??= openPool();
  try {
    return await (await pool).run(task, { name, signal });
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

export async function closeExtractors(): Promise<void> {
  const closing = pool;
  pool = undefined;
  await (await closing)?.destroy();
}
