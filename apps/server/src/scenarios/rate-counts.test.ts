import { tmpdir } from 'node:os';
import { openStorage, scratchFolder } from '@bridle/store';
import { createDatabase, sql } from '@bridle/store/testing';
import * as fc from 'fast-check';
import { afterAll, expect, inject, onTestFinished, test, vi } from 'vitest';
import { onPostgres } from '../testing/harness.ts';

const resources = new AsyncDisposableStack();
afterAll(() => resources.disposeAsync());
const folder = scratchFolder(resources, tmpdir(), 'bridle-rates-');
const databaseUrl = onPostgres ? await createDatabase(inject('postgres')) : undefined;
const options = { leaseSeconds: 30, onError: expect.unreachable };
const { database, rateCounts } = await openStorage(resources, { folder, databaseUrl }, options);

/** PostgreSQL's clock cannot be set, and goes on. A step of this size is never within reach of the minute's end. */
const STEP_SECONDS = 25;

async function pass(seconds) {
  if (onPostgres) await sql`update rate_counts set expires_at = expires_at - ${seconds * 1000}`.execute(database);
  else vi.spyOn(performance, 'now').mockReturnValue(Math.ceil(performance.now()) + seconds * 1000);
}

test('a count is let in exactly when each of its keys had room in the last minute', async () => {
  onTestFinished(() => vi.restoreAllMocks());
  const most = { a: 1, b: 2, c: 3 };
  const action = fc.oneof(
    { weight: 4, arbitrary: fc.record({ keys: fc.shuffledSubarray(Object.keys(most), { minLength: 1 }) }) },
    fc.record({ seconds: fc.constant(STEP_SECONDS) }),
    fc.record({ undone: fc.nat(3) }),
  );
  let groups = 0;
  const property = fc.asyncProperty(fc.array(action, { minLength: 15, maxLength: 30 }), async (actions) => {
    const [group, counted] = [`group ${groups++}`, []];
    let now = 0;
    await pass(0);
    for (const { keys, seconds, undone } of actions) {
      if (seconds) await pass(seconds);
      now += seconds ?? 0;
      if (undone !== undefined) await counted.splice(-1 - undone, 1)[0]?.undo();
      if (!keys) continue;
      const waitOf = (key) => (counted.filter((each) => each.keys.includes(key)).at(-most[key])?.at ?? -60) + 60 - now;
      const wait = Math.max(...keys.map(waitOf));
      const allowances = keys.map((key) => [key, most[key]]);
      const [checked, outcome] = [await rateCounts.check(group, allowances), await rateCounts.count(group, allowances)];
      if (wait <= 0) {
        expect([checked, typeof outcome]).toEqual([undefined, 'function']);
        counted.push({ keys, at: now, undo: outcome });
        continue;
      }
      for (const { milliseconds } of [checked, outcome]) {
        expect(milliseconds).toBeLessThanOrEqual(wait * 1000);
        expect(milliseconds).toBeGreaterThan(wait * 1000 - (onPostgres ? 10_000 : 1));
      }
    }
  });
  await fc.assert(property, { seed: 7, numRuns: onPostgres ? 20 : 100 });
});

test('counts that are made together, with their keys in any order, stop at the allowance', async () => {
  const allowances = [
    ['a', 7],
    ['b', 9],
  ];
  const count = (_, index) => rateCounts.count('together', index % 2 ? allowances : allowances.toReversed());
  const outcomes = await Promise.all(Array.from({ length: 40 }, count));
  expect(outcomes.filter((outcome) => outcome.most === 7)).toHaveLength(33);
});
