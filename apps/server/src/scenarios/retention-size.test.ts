import { randomBytes } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from '@bridle/store/testing';
import { expect, test } from 'vitest';
import { oneStep, set, tool } from '../testing/flows.ts';
import { onPostgres, startBridle } from '../testing/harness.ts';
import { areKept, daysAgo, prune } from '../testing/retention.ts';

const bridle = await startBridle();
const user = await bridle.account();
const slug = await user.publish(oneStep(set(1)));
const waits = await user.publish(
  oneStep(tool('text_join', { parts: ['a'] }, { approval: 'always', approvalTimeout: 86_400 })),
);

/** Random, so that PostgreSQL cannot compress it. */
const noise = (bytes) => ({ text: randomBytes(bytes * 0.75).toString('base64') });
const fileBytes = () =>
  ['bridle.db', 'bridle.db-wal'].reduce((sum, name) => sum + statSync(join(bridle.folder, name)).size, 0);

test('the oldest runs go until the data fits, and then no more; the file shrinks; a repeated call is not run again', async () => {
  const [waited, runs] = await daysAgo(0.5, async () => {
    const { run } = await user.call(waits);
    const first = await user.call(slug, {}, { 'idempotency-key': 'once' });
    const ids = [first.run, (await user.call(slug, noise(3_000_000))).run];
    for (let count = 0; count < 30; count++) ids.push((await user.call(slug, noise(500_000))).run);
    return [run, ids];
  });
  await daysAgo(0.1, async () => {
    await user.decide((await user.approvals(waited))[0], 'approve');
    await user.until(waited, 'succeeded');
  });
  const status = await prune(user, { gigabytes: 0.012 });
  expect(status.bytes).toBeGreaterThan(10_000_000);
  expect(status.bytes).toBeLessThan(12_000_000);
  if (!onPostgres) expect(fileBytes()).toBeLessThan(12_000_000);
  const kept = await areKept(user, ...runs);
  const removed = status.lastRemoval.runsBySize;
  expect(kept).toEqual(runs.map((_, index) => index >= removed));
  expect([await areKept(user, waited), status.cannotFit]).toEqual([[true], false]);
  const withEvents = await bridle.withDatabase((database) =>
    database.selectFrom('run_events').select('run_id').distinct().orderBy('run_id').execute(),
  );
  expect(withEvents.map(({ run_id }) => run_id)).toEqual([waited, ...runs.slice(removed)]);

  expect((await prune(user, { gigabytes: 0.012 })).lastRemoval).toEqual(status.lastRemoval);
  expect(await user.call(slug, {}, { 'idempotency-key': 'once' })).toMatchObject({
    status: 410,
    body: { code: 'run_removed', run: runs[0] },
  });
});

test('runs that a wrong clock dated in the future go before those of the past', async () => {
  const past = await daysAgo(0.45, () => user.call(slug, noise(500_000)));
  const future = await daysAgo(-900, () => user.call(slug, noise(5_000_000)));
  await prune(user, { gigabytes: 0.0135 });
  expect(await areKept(user, past.run, future.run)).toEqual([true, false]);
});

test('when what is protected does not fit, the newest runs stay and Settings says so', async () => {
  const waiting = await daysAgo(0.4, async () => [
    (await user.call(waits, noise(6_000_000))).run,
    (await user.call(waits, noise(6_000_000))).run,
  ]);
  const older = await daysAgo(0.3, () => user.call(slug, noise(1_200_000)));
  const newer = await daysAgo(0.2, () => user.call(slug));
  expect((await prune(user, { gigabytes: 0.01 })).cannotFit).toBe(true);
  expect(await areKept(user, ...waiting, older.run, newer.run)).toEqual([true, true, false, true]);

  const justEnded = await user.call(slug, noise(1_200_000));
  await prune(user, { gigabytes: 0.01 });
  expect(await areKept(user, justEnded.run)).toEqual([true]);
  expect((await prune(user)).cannotFit).toBe(false);
});

test('the ledger is kept to half of the limit, and its newest lines stay', async () => {
  const lines = sql`
    with recursive numbers(number) as (select 1 union all select number + 1 from numbers where number < 5000)
    insert into ledger (owner, run_id, node, tool, credits, at)
    select 'o', 'r', ${'n'.repeat(1067)}, 't', number, cast(${Date.now()} as bigint) from numbers`;
  await bridle.withDatabase((database) => lines.execute(database));
  await prune(user, { gigabytes: 0.01 });
  const left = sql`select count(*) as count, min(credits) as first from ledger`;
  // 5 MB, in lines of 1,250 bytes.
  expect((await bridle.withDatabase((database) => left.execute(database))).rows).toEqual([
    { count: 4000, first: 1001 },
  ]);
  const saved = await user.ok('PUT', '/api/retention', { days: 30, gigabytes: 10, ledgerDays: 400 });
  expect(saved.status.checkedAt).toBeNull();
});
