import { setTimeout as sleep } from 'node:timers/promises';
import type { BridleError } from '@bridle/flow';
import type { ModelRequest } from '../model.ts';

const MAX_RETRIES = 3;
const FIRST_WAIT_MILLISECONDS = 500;
const LONGEST_WAIT_SECONDS = 60;

/** Waits for the next try, or throws the error when there should be none. `retries` counts those already made. */
export async function backOff(error: BridleError, retries: number, { signal, onRetry }: ModelRequest): Promise<void> {
  const { retryable, retryAfter } = error;
  if (!retryable || retries >= MAX_RETRIES || (retryAfter ?? 0) > LONGEST_WAIT_SECONDS) throw error;
  const jittered = FIRST_WAIT_MILLISECONDS * 2 ** retries * (0.5 + Math.random() / 2);
  const milliseconds = Math.ceil(retryAfter === undefined ? jittered : retryAfter * 1000);
  onRetry?.(error, milliseconds);
  await sleep(milliseconds, undefined, { signal }).catch(() => signal.throwIfAborted());
}
