import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DataCapacity } from './data-capacity.ts';
import { StepCapacity } from './step-capacity.ts';

const chunks = [1, 2, 3, 4].map((byte) => Buffer.alloc(50_000, byte));

/** Takes a body in while another run fills the account. That leaves once the body has been read from its source. */
async function takeIn(folder, ending) {
  const capacity = new DataCapacity({ runData: 1_000_000, runDataPerAccount: 1_000_000 });
  const other = { header: { id: '1', owner: 'a' }, characters: 600_000 };
  capacity.count(other);
  const [errors, taken, clock] = [[], [], []];
  const attempt = {
    run: { log: { header: { id: '2', owner: 'a' } }, services: { folder, onError: ({ code }) => errors.push(code) } },
    signal: new AbortController().signal,
    pauseTimeouts: () => clock.push('paused'),
    resumeTimeouts: () => clock.push('resumed'),
  };
  async function* body() {
    yield* chunks;
    setImmediate(() => capacity.remove(other));
    if (ending) throw ending;
  }
  try {
    for await (const chunk of new StepCapacity(attempt, capacity).takeIn(body(), 0)) taken.push(chunk);
  } catch (error) {
    errors.push(error);
  }
  expect([Buffer.concat(taken).equals(Buffer.concat(chunks)), clock[0], clock.at(-1)]).toEqual([
    true,
    'paused',
    'resumed',
  ]);
  return errors;
}

test('a body that breaks off while it waits gives all that came, and then its failure', async () => {
  const failure = new Error('It broke off');
  expect(await takeIn(tmpdir(), failure)).toEqual([failure]);
});

test('with no disk to wait on, the body is still whole, and the operator is told', async () => {
  expect(await takeIn(join(tmpdir(), 'no', 'such', 'folder'))).toContain('ENOENT');
});
