import { availableParallelism } from 'node:os';
import { inThreads, openPool } from '@bridle/threads';
import type * as tasks from './javascript.worker.ts';

const worker = new URL('./javascript.worker.ts', import.meta.url);

/** On these no call gets more than a moment, so endless code never stands between a quick call and its thread. */
export const inQuickThread = inThreads<typeof tasks>(worker, openPool(2));

/** More than there are cores, so that the system shares those between a long call and an endless one. */
export const OWN_THREADS = Math.min(8, 2 * availableParallelism());
export const inOwnThread = inThreads<typeof tasks>(worker, openPool(OWN_THREADS));
