import { deepEqual, equal } from 'node:assert/strict';
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { type IncomingMessage, request } from 'node:http';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { hasSeaweed, startSeaweed } from '../../apps/server/src/testing/seaweed.ts';
import { findPostgres } from '../../packages/store/src/testing/find-postgres.ts';
import { startPostgres } from '../../packages/store/src/testing/postgres-server.ts';
import { peakMiB, residentMiB } from '../process-use.ts';
import { longestBlock } from './longest-block.ts';
import { elapsedMs, medianMs, type Probe, type Reading, type Subject, startSubject } from './probe.ts';

const FILES = 10;
const MEGABYTES = 100;
const megabyte = randomBytes(1_000_000);

/** Posts a file to an API, and answers with it. */
function passingOn(standInUrl: string, file: string): object {
  const post = { tool: 'http_request', with: { method: 'POST', url: `${standInUrl}/api/upload`, body: file } };
  return {
    nodes: [
      { id: 'start', kind: 'start', config: {} },
      { id: 'post', kind: 'tool', config: post },
      { id: 'reply', kind: 'respond', config: { value: file } },
    ],
    edges: [
      { from: 'start', to: 'post' },
      { from: 'post', to: 'reply' },
    ],
  };
}

/** Sends a file as a body or as a form's part, and checks that the same bytes come back. */
async function passThrough({ product, account }: Subject, way: 'body' | 'form', chunks: Buffer[]): Promise<void> {
  const type = way === 'form' ? 'multipart/form-data; boundary=boundary' : 'application/zip';
  const head = '--boundary\r\nContent-Disposition: form-data; name="file"; filename="a.zip"\r\n\r\n';
  const headers = { authorization: `Bearer ${account.key}`, 'content-type': type };
  const call = request(`${product.url}/run/${way}`, { method: 'POST', headers });
  const sending = pipeline(way === 'form' ? [head, ...chunks, '\r\n--boundary--\r\n'] : chunks, call);
  const [[answer]] = (await Promise.all([once(call, 'response'), sending])) as [[IncomingMessage], unknown];
  equal(answer.statusCode, 200);
  const [sent, received] = [createHash('sha1'), createHash('sha1')];
  for await (const chunk of answer) received.update(chunk);
  for (const chunk of chunks) sent.update(chunk);
  deepEqual(received.digest(), sent.digest());
}

async function measure(subject: Subject, way: 'body' | 'form'): Promise<number[]> {
  const { product, standInUrl } = subject;
  await subject.publish(way, passingOn(standInUrl, way === 'form' ? '{{ input.file }}' : '{{ input }}'));
  const smallMs = await medianMs(50, () => passThrough(subject, way, [megabyte.subarray(0, 100_000)]));
  const before = residentMiB(product.pid);
  const large = Array<Buffer>(MEGABYTES).fill(megabyte);
  const all = (): Promise<unknown> =>
    Promise.all(Array.from({ length: FILES }, () => passThrough(subject, way, large)));
  const { result: wallMs, blockMs } = await longestBlock(product.url, () => elapsedMs(all));
  return [smallMs, wallMs / 1000, peakMiB(product.pid) - before, blockMs];
}

/** Files that are uploaded, posted on and answered with. Each case has a new server, since a peak cannot be reset. */
export const files: Probe = async ({ folder, standInUrl }) => {
  const readings: Reading[] = [
    ['Files in, on and out', '100 kB, ms', `${FILES} of ${MEGABYTES} MB at once, s`, 'more MiB', 'longest block, ms'],
  ];
  async function add(label: string, way: 'body' | 'form', env = {}): Promise<void> {
    const subject = await startSubject(mkdtempSync(join(folder, 'case-')), standInUrl, env);
    readings.push([label, ...(await measure(subject, way).finally(() => subject.product.stop()))]);
    rmSync(subject.folder, { recursive: true });
  }
  await add('A body, in the folder', 'body');
  await add('A form, in the folder', 'form');
  if (findPostgres()) {
    for (const parent of [dirname(folder), folder]) chmodSync(parent, 0o711);
    const database = await startPostgres([], folder);
    await add('A body, in PostgreSQL', 'body', { BRIDLE_DATABASE_URL: database.url }).finally(database.close);
  }
  if (hasSeaweed) {
    const seaweed = await startSeaweed();
    await add('A body, in SeaweedFS', 'body', seaweed.variables).finally(seaweed.close);
  }
  return readings;
};
