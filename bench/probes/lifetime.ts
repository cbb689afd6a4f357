import { deepEqual } from 'node:assert/strict';
import { type Call, callOf, counted, makeCalls, requestBytes } from '../calls.ts';
import { busyConnections } from '../measure.ts';
import { peakMiB, residentMiB } from '../process-use.ts';
import { median } from '../statistics.ts';
import { workloads } from '../workloads/index.ts';
import { inFull, postTo, publishWorkloads, storedRuns } from './many-runs.ts';
import type { Probe, Reading, Subject } from './probe.ts';
import { collectedMiB, restart } from './restart.ts';

const RUNS = 1_000_000;
const STRETCHES = 5;
/** Memory rises and falls with the collector, so a stretch's figure is the median of several readings. */
const READINGS_PER_STRETCH = 10;
/** Of every 50 runs, one is of each sort that could leave something behind. The rest are plain. */
const CYCLE = 50;

function mixFor(subject: Subject): (index: number) => Call {
  const run = (name: string, headers = {}): Call =>
    callOf({ ...postTo(subject, `/run/${name}`, headers), answer: workloads[name]?.answer });
  const plain = run('echo');
  const failing = requestBytes(postTo(subject, '/run/failing'));
  const streamed = requestBytes(postTo(subject, '/run/agent', { accept: 'text/event-stream' }));
  const sorts: ((id: string) => Call)[] = [
    () => ({ request: failing, status: 500, body: /"node":"fetch"/ }),
    () => ({ request: streamed, status: 200, body: /"run\.ended".*"succeeded".*sunny/ }),
    (id) => run('echo', { 'idempotency-key': id }),
    (id) => run('echo', { 'bridle-customer': id }),
    (id) => run('agent', { 'bridle-customer': id, 'bridle-conversation': id }),
  ];
  return (index) => sorts[index % CYCLE]?.(crypto.randomUUID()) ?? plain;
}

export const lifetime: Probe = async (subject) => {
  await publishWorkloads(subject, ['echo', 'agent']);
  const config = { tool: 'http_request', with: { method: 'GET', url: `${subject.standInUrl}/api/nothing` } };
  await subject.publish('failing', {
    nodes: [
      { id: 'start', kind: 'start', config: {} },
      { id: 'fetch', kind: 'tool', config },
    ],
    edges: [{ from: 'start', to: 'fetch' }],
  });
  await restart(subject);
  const { url, pid } = subject.product;
  const mix = mixFor(subject);
  const stretch = RUNS / STRETCHES;
  const readings: Reading[] = [];
  const heaps: Reading[] = [];
  for (let done = 0; done < RUNS; done += stretch) {
    const memory: number[] = [];
    while (memory.length < READINGS_PER_STRETCH) {
      await makeCalls(url, busyConnections, counted(stretch / READINGS_PER_STRETCH, mix));
      memory.push(residentMiB(pid));
    }
    readings.push([
      `Resident memory under load, runs ${inFull(done + 1)} to ${inFull(done + stretch)}, MiB`,
      median(memory),
    ]);
    // Only twice, or the collections would be what keeps the resident memory down.
    if (done === 0 || done + stretch === RUNS)
      heaps.push([`The live heap after ${inFull(done + stretch)} runs, MiB`, await collectedMiB(subject)]);
  }
  deepEqual(storedRuns(subject), { succeeded: RUNS - RUNS / CYCLE, failed: RUNS / CYCLE });
  return [...readings, ['The peak, MiB', peakMiB(pid)], ...heaps];
};
