import { deepEqual } from 'node:assert/strict';
import { callOf, counted, makeCalls } from '../calls.ts';
import { peakMiB } from '../process-use.ts';
import { inFull, postTo, publishWorkloads, storedRuns } from './many-runs.ts';
import { elapsedMs, type Probe } from './probe.ts';

const RUNS = 2000;

/** A server that has just started gets them all at once, each on a connection of its own and with its own answer. */
export const crowd: Probe = async (subject) => {
  const { product, standInUrl } = subject;
  await publishWorkloads(subject, ['agent'], '/slow');
  const calls = counted(RUNS, (index) => {
    const city = `Town ${index}`;
    return callOf({ ...postTo(subject, '/run/agent', {}, { message: city }), answer: { output: city } });
  });
  const wallMs = await elapsedMs(() => makeCalls(product.url, RUNS, calls));
  deepEqual(storedRuns(subject), { succeeded: RUNS });
  const { most } = (await (await fetch(`${standInUrl}/slow/steps`)).json()) as { most: number };
  return [
    [`${inFull(RUNS)} agent runs at once, each with two model steps of 2 s: until the last answer, s`, wallMs / 1000],
    ['The most of them that the model had at once', most],
    ['The server’s peak memory, MiB', peakMiB(product.pid)],
  ];
};
