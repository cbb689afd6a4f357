import { deepEqual, equal } from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { peakMiB } from '../process-use.ts';
import { storedRuns, waitUntil } from './many-runs.ts';
import { elapsedMs, type Probe, type Reading, type Subject, startSubject } from './probe.ts';

const REPLIES = 200;
const REPLY_BYTES = 5_000_000;

interface Case {
  label: string;
  /** The tool that brings the data, by the stand-in's address for it. */
  call(url: string): object;
  /** How many calls one run makes, side by side. */
  width?: number;
  /** How long a run holds its data. */
  seconds?: number;
}

const get = (url: string): object => ({ tool: 'http_request', with: { url } });

const cases: Case[] = [
  { label: 'GET', call: get },
  { label: 'GET, of no stated length', call: (url) => get(`${url}?chunked`) },
  { label: 'POST', call: (url) => ({ tool: 'http_request', with: { url, method: 'POST' } }) },
  { label: 'GET, 20 at once in each of 10 runs', call: get, width: 20 },
  { label: 'Python results', call: () => ({ tool: 'heavy', with: {} }) },
  { label: 'GET, then parked and woken', call: get, seconds: 31 },
];

function flowOf({ call, width = 1, seconds = 1 }: Case, url: string): object {
  const items = Array.from({ length: width }, (_, index) => index);
  return {
    nodes: [
      { id: 'start', kind: 'start', config: {} },
      { id: 'loop', kind: 'each', config: { items, concurrency: width, result: '{{ fetch.body | size }}' } },
      { id: 'fetch', parent: 'loop', kind: 'tool', config: call(url) },
      { id: 'hold', kind: 'tool', config: { tool: 'delay', with: { seconds } } },
      { id: 'reply', kind: 'respond', config: { value: '{{ loop | sum }}' } },
    ],
    edges: [
      { from: 'start', to: 'loop' },
      { from: 'loop', to: 'hold' },
      { from: 'hold', to: 'reply' },
    ],
  };
}

async function measure(subject: Subject, heavy: Case): Promise<Reading> {
  const { api, product, standInUrl } = subject;
  const source = `def run():\n    return {"body": "x" * ${REPLY_BYTES}}\n`;
  if (heavy.label.includes('Python')) await api('PUT', '/api/tools/heavy', { kind: 'python', source });
  await subject.publish('heavy', flowOf(heavy, `${standInUrl}/api/heavy`));
  const { width = 1 } = heavy;
  const runs = REPLIES / width;
  const wallMs = await elapsedMs(async () => {
    const answers = await Promise.all(Array.from({ length: runs }, () => api('POST', '/run/heavy', {})));
    if (!heavy.seconds) deepEqual(answers, Array(runs).fill(width * REPLY_BYTES));
    await waitUntil('every run has succeeded', () => storedRuns(subject).succeeded === runs);
  });
  equal(Object.keys(storedRuns(subject)).length, 1);
  return [heavy.label, peakMiB(product.pid), wallMs / 1000];
}

/** Many runs that each bring much data at once. Each case has a new server, since a peak cannot be reset. */
export const heavyRuns: Probe = async ({ folder, standInUrl }) => {
  const readings: Reading[] = [[`${REPLIES} results of 5 MB at once`, 'peak MiB', 's']];
  for (const heavy of cases) {
    const subject = await startSubject(mkdtempSync(join(folder, 'case-')), standInUrl);
    readings.push(await measure(subject, heavy).finally(() => subject.product.stop()));
    rmSync(subject.folder, { recursive: true });
  }
  return readings;
};
