import { deepEqual } from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Call, counted, makeCalls, requestBytes } from '../calls.ts';
import { busyConnections } from '../measure.ts';
import { residentMiB } from '../process-use.ts';
import { inFull, postTo, storedRuns, waitUntil } from './many-runs.ts';
import { elapsedMs, type Probe, type Reading, type Subject, startSubject } from './probe.ts';
import { collectedMiB, preload, restart } from './restart.ts';

const RUNS = 10_000;
const DELAY_SECONDS = 3600;
/** The delays are outlived by a server whose clock is ahead. */
const clockAhead = preload(`const { now } = Date; Date.now = () => now() + ${DELAY_SECONDS * 1000};`);

/** Waits for a person, waits an hour, or ends at once, as its input says. */
const flow = {
  nodes: [
    { id: 'start', kind: 'start', config: {} },
    {
      id: 'route',
      kind: 'branch',
      config: { cases: ['ask', 'sleep'].map((port) => ({ port, when: `input.way == "${port}"` })) },
    },
    { id: 'ask', kind: 'approval', config: { message: 'Refund order {{ input.order }}?' } },
    { id: 'sleep', kind: 'tool', config: { tool: 'delay', with: { seconds: DELAY_SECONDS } } },
    { id: 'nap', kind: 'tool', config: { tool: 'delay', with: { seconds: 0 } } },
    { id: 'reply', kind: 'respond', config: { value: { order: '{{ input.order }}' } } },
  ],
  edges: [
    { from: 'start', to: 'route' },
    { from: 'route', port: 'ask', to: 'ask' },
    { from: 'route', port: 'sleep', to: 'sleep' },
    { from: 'route', port: 'else', to: 'nap' },
    { from: 'ask', port: 'approved', to: 'reply' },
    { from: 'sleep', to: 'reply' },
    { from: 'nap', to: 'reply' },
  ],
};

async function makeRuns(subject: Subject, parks: boolean): Promise<void> {
  const callAt = (order: number): Call => {
    const way = order % 2 === 0 ? 'ask' : 'sleep';
    const request = requestBytes(postTo(subject, '/run/waits', {}, { order, way: parks ? way : 'end' }));
    return parks
      ? { request, status: 202, body: /"status":"waiting"/ }
      : { request, status: 200, body: `{"order":${order}}` };
  };
  await makeCalls(subject.product.url, busyConnections, counted(RUNS, callAt));
}

async function approveAll(subject: Subject): Promise<void> {
  for (;;) {
    const { items } = await subject.api<{ items: { id: string }[] }>('GET', '/api/approvals?limit=100');
    if (items.length === 0) return;
    const approval = (index: number): Call => {
      const post = postTo(subject, `/api/approvals/${items[index]?.id}`, {}, { decision: 'approve' });
      return { request: requestBytes(post), status: 200, body: /approve/ };
    };
    await makeCalls(subject.product.url, busyConnections, counted(items.length, approval));
  }
}

/** Garbage is collected first, since it would make a larger difference than the one that is looked for. */
async function compare(when: string, withParked: Subject, twin: Subject): Promise<Reading[]> {
  const heldMiB = (await collectedMiB(withParked)) - (await collectedMiB(twin));
  await sleep(1000);
  const addedMiB = residentMiB(withParked.product.pid) - residentMiB(twin.product.pid);
  return [
    [`What ${inFull(RUNS)} parked runs add to resident memory, ${when}, MiB`, addedMiB],
    [`What they add to the live heap, ${when}, MiB`, heldMiB],
  ];
}

/** Two servers are warmed alike and make as many runs. Only one's runs park: half for a person, and half for an hour. */
export const parked: Probe = async (subject) => {
  const twin = await startSubject(join(subject.folder, 'twin'), subject.standInUrl);
  const both = [subject, twin];
  for (const server of both) {
    await server.publish('waits', flow);
    await restart(server);
    await makeRuns(server, false);
  }
  for (const server of both) await makeRuns(server, server === subject);
  const readings = await compare('in the server that made them', subject, twin);
  for (const server of both) await restart(server);
  readings.push(...(await compare('after a restart', subject, twin)));
  await twin.product.stop();
  deepEqual(storedRuns(subject), { succeeded: RUNS, waiting: RUNS });

  await restart(subject, [clockAhead]);
  const finishMs = await elapsedMs(async () => {
    await approveAll(subject);
    await waitUntil('every parked run has succeeded', () => storedRuns(subject).succeeded === 2 * RUNS);
  });
  return [...readings, ['Approving or waking them all, until the last has succeeded, s', finishMs / 1000]];
};
