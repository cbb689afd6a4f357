import { afterEach, expect, test, vi } from 'vitest';
import { setClock } from '../testing/fixture/fixture.ts';
import { oneStep, post, set } from '../testing/flows.ts';
import { onPostgres, PASSWORD, startApi, startBridle } from '../testing/harness.ts';
import { areKept, daysAgo, lookNow, prune } from '../testing/retention.ts';

const DAY = 86_400_000;
const TABLES = ['runs', 'run_events', 'ledger', 'idempotency_keys', 'session', 'account_links'];

// PostgreSQL's clock cannot be set, so the true time is long ago, and a wrong clock jumps towards the database's.
const LONG_AGO = Date.now() - 3000 * DAY;
setClock(LONG_AGO);
const bridle = await startBridle();
const user = await bridle.account();
afterEach(() => void vi.useRealTimers());

const counts = () =>
  bridle.withDatabase((database) =>
    Promise.all(TABLES.map(async (table) => (await database.selectFrom(table).selectAll().execute()).length)),
  );

test('a clock that jumps ahead, or starts there, removes nothing; a server that was off comes to prune', async () => {
  const slug = await user.publish(oneStep(post((await startApi()).url)));
  await user.call(slug, {}, { 'idempotency-key': 'once' });
  await bridle.withKey(undefined).ok('POST', '/api/auth/sign-in/email', { email: user.email, password: PASSWORD });
  await user.ok('POST', '/api/invites', { email: 'new@example.com' });
  await lookNow();
  const before = await counts();
  expect(before).not.toContain(0);

  setClock(LONG_AGO + 1000 * DAY);
  expect(Date.parse((await prune(user)).agesAt)).toBeLessThan(LONG_AGO + DAY);
  setClock(LONG_AGO);
  expect([(await prune(user)).agesAt, await counts()]).toEqual([null, before]);

  await bridle.restart(async () => setClock(LONG_AGO + 500 * DAY));
  for (let day = 0; day < 7; day++) {
    await prune(user);
    expect(await counts()).toEqual(before);
    setClock(Date.now() + DAY);
  }
  await prune(user);
  expect(await counts()).toEqual(TABLES.map(() => 0));
});

test('a database with no record of the clock goes by its last pass', async () => {
  setClock(LONG_AGO + 507 * DAY);
  const { run } = await user.run(oneStep(set(1)));
  await bridle.restart(async () => {
    await bridle.withDatabase((database) =>
      database.deleteFrom('settings').where('name', '=', 'retention-clock').execute(),
    );
    setClock(LONG_AGO + 900 * DAY);
  });
  await prune(user);
  expect(await areKept(user, run)).toEqual([true]);
});

test('what a server stored with its clock behind is aged from when that is set right', async () => {
  const right = LONG_AGO + 900 * DAY;
  const slug = await user.publish(oneStep(post((await startApi()).url)));
  await bridle.restart(async () => setClock(LONG_AGO - 5000 * DAY));
  await lookNow();
  const { run } = await user.call(slug);
  const kept = [];
  for (const day of [0, 1, 2, 3]) {
    setClock(right + day * DAY);
    await prune(user, { days: 3, ledgerDays: 3 });
    const charges = (await user.ok('GET', '/api/credits/ledger')).items.filter((line) => line.run === run);
    kept.push([...(await areKept(user, run)), charges.length]);
  }
  expect([kept[0], kept[1], kept[3]]).toEqual([
    [true, 1],
    [true, 1],
    [false, 0],
  ]);
});

test.runIf(onPostgres)('one process whose clock stays ahead of the database’s is never believed', async () => {
  const { run } = await user.run(oneStep(set(1)));
  for (let day = 0; day < 9; day++) await daysAgo(-100 - day, () => prune(user));
  expect(await areKept(user, run)).toEqual([true]);
});

test('what was stored while the clock was ahead holds back neither lastSuccessAt nor the ledger’s pruning', async () => {
  const slug = await user.publish(oneStep(set('{{ run.lastSuccessAt }}')));
  const { startedAt } = await user.read((await user.call(slug)).run);
  await daysAgo(-900, () => user.call(slug));
  expect((await user.call(slug)).body).toBe(startedAt);

  const line = (at) => ({ owner: 'o', run_id: 'r', node: 'n', tool: 't', credits: 1, at });
  const lines = [...Array(600).fill(line(Date.now() + 900 * DAY)), line(LONG_AGO)];
  await bridle.withDatabase((database) => database.insertInto('ledger').values(lines).execute());
  expect((await prune(user)).lastRemoval.charges).toBe(1);
});
