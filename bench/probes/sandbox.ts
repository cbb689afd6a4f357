import { deepEqual } from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { code } from '../workloads/code.ts';
import { input } from '../workloads/workload.ts';
import type { Probe, Reading } from './probe.ts';

/** Resident memory by process id. */
function workersMiB(serverPid: number): Map<number, number> {
  const lines = execFileSync('ps', ['-o', 'pid=,rss=', '--ppid', String(serverPid)], { encoding: 'utf8' });
  const rows = lines.trim().split('\n');
  return new Map(rows.map((row) => row.trim().split(/\s+/)).map(([pid, kib]) => [Number(pid), Number(kib) / 1024]));
}

export const sandbox: Probe = async ({ api, publish, product, standInUrl }) => {
  for (const [name, source] of Object.entries(code.tools ?? {})) await api('PUT', `/api/tools/${name}`, source);
  await publish('code', code.bridle(standInUrl));
  const readings: Reading[] = [];
  let [calls, watched] = [0, 0];
  for (const mark of [1000, 5000, 10_000]) {
    for (; calls < mark; calls++) deepEqual(await api('POST', '/run/code', input), code.answer);
    const workers = workersMiB(product.pid);
    watched ||= Math.min(...workers.keys());
    const label = `The first of ${workers.size} Python workers after ${mark.toLocaleString('en-US')} calls, MiB`;
    readings.push([label, workers.get(watched) ?? Number.NaN]);
  }
  return readings;
};
