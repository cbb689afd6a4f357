import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { lockTable, runSql } from '@bridle/store/testing';
import { expect, test } from 'vitest';
import { flowOf, get, oneStep, post, set } from '../../testing/flows.ts';
import { atLast, installation, runOf, SLOW, whenItIs } from '../../testing/real-processes.ts';

const lease = (seconds) => ({ BRIDLE_LIMITS: `leaseSeconds=${seconds}` });
const readThenWrite = ({ url }) =>
  flowOf({ look: get(`${url}/held-look`), save: post(`${url}/save`) }, 'start>look look>save');

/** `here` calls the server that will be paused, and `there` the one that goes on. */
async function twoServers(context, { credits = null, variables = async (_place) => ({}) } = {}) {
  const bridle = await installation(context);
  const account = await bridle.account(credits);
  const [paused, other] = await Promise.all([
    bridle.serve({ ...lease(5), ...(await variables(bridle.place)) }),
    bridle.serve(lease(10)),
  ]);
  const sql = (text) => runSql(bridle.place.databaseUrl, text);
  const journal = () => sql('select * from run_events order by run_id, position');
  const [here, there] = [paused.as(account), other.as(account)];
  return {
    ...{ ...bridle, here, there, sql },
    pause: () => paused.child.kill('SIGSTOP'),
    isBlockedAt: (table) =>
      atLast(async () => {
        const waits = await sql(`select 1 from pg_locks where not granted and relation = '${table}'::regclass
          and database = (select oid from pg_database where datname = current_database())`);
        expect(waits).not.toEqual([]);
      }),
    /** Its callers hear that it has lost their runs, it records nothing more of them, and it serves again. */
    async wake(...calls) {
      const before = await journal();
      paused.child.kill('SIGCONT');
      for (const call of calls) expect((await call).status).toBe(503);
      await atLast(async () => expect((await here.run(oneStep(set('awake')))).body).toBe('awake'));
      expect(await paused.stop('SIGTERM')).toBe(0);
      const known = new Set(before.map((row) => row.run_id));
      expect((await journal()).filter((row) => known.has(row.run_id))).toEqual(before);
    },
  };
}

test.concurrent(
  'a paused server’s runs go on elsewhere, and it begins no write for them when it wakes',
  SLOW,
  async (context) => {
    const { here, there, api, pause, wake } = await twoServers(context);
    const slugs = [
      await there.publish(readThenWrite(api)),
      await there.publish(oneStep(post(`${api.url}/held-write`))),
    ];
    const calls = slugs.map((slug) => here.call(slug));
    await Promise.all([api.sees('/held-look'), api.sees('/held-write')]);
    const [reading, writing] = [await runOf(there, slugs[0]), await runOf(there, slugs[1])];
    pause();
    api.release();

    await whenItIs(there, reading, 'succeeded');
    await whenItIs(there, writing, 'waiting');
    await wake(...calls);
    expect(await there.approvals(writing)).toMatchObject([{ kind: 'unknown_outcome' }]);
    expect([api.count('/save'), api.count('/held-write')]).toEqual([1, 1]);
  },
);

test.concurrent(
  'paused during the commit of a write’s intent, and holding its account’s lock, it never sends that write',
  SLOW,
  async (context) => {
    const { here, there, api, place, pause, wake, isBlockedAt } = await twoServers(context, { credits: 10 });
    const slug = await there.publish(oneStep(post(`${api.url}/save`)));
    const unlock = await lockTable(place.databaseUrl, 'ledger', 'exclusive');
    const call = here.call(slug);
    await isBlockedAt('ledger');
    pause();
    await unlock();

    expect((await there.run(oneStep(get(`${api.url}/other`)))).status).toBe(200);
    const run = await runOf(there, slug);
    await whenItIs(there, run, 'waiting');
    await wake(call);
    const [question] = await there.approvals(run);
    expect([question.kind, api.count('/save')]).toEqual(['unknown_outcome', 0]);
    await there.decide(question, 'retry');
    await whenItIs(there, run, 'succeeded');
    expect(api.count('/save')).toBe(1);
  },
);

test.concurrent(
  'paused after reading a balance, it does not spend what another has spent since, though its lease holds',
  SLOW,
  async (context) => {
    const variables = async () => lease(600);
    const { here, there, api, place, pause, wake, isBlockedAt } = await twoServers(context, { credits: 1, variables });
    // A budget has it read the hourly totals under the lock, beside the balance.
    const flow = oneStep(get(`${api.url}/look`));
    flow.nodes[0].config.budget = { day: { credits: 100 } };
    const slug = await there.publish(flow);
    const unlock = await lockTable(place.databaseUrl, 'usage', 'access exclusive');
    const call = here.call(slug);
    await isBlockedAt('usage');
    pause();
    await unlock();

    expect((await there.call(slug)).status).toBe(200);
    await wake(call);
    expect([api.count('/look'), await there.ok('GET', '/api/credits')]).toEqual([1, { balance: 0, spent: 1 }]);
  },
);

/** A way to PostgreSQL. `pass` gets each chunk that is sent there, and gives what goes on. One that is cut is the last. */
async function proxyTo(databaseUrl, { onTestFinished }, pass) {
  const url = new URL(databaseUrl);
  const port = Number(url.port);
  const proxy = createServer((client) => {
    const database = connect(port, '127.0.0.1').on('error', () => client.destroy());
    database.pipe(client.on('error', () => database.destroy()).on('close', () => database.destroy()));
    client.on('data', function forward(bytes) {
      const passed = pass(bytes);
      database.write(passed);
      if (passed.length < bytes.length) client.off('data', forward);
    });
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  url.port = proxy.address().port;
  return url.href;
}

test.concurrent('paused with half a commit sent, it does not keep its run’s row locked', SLOW, async (context) => {
  const stalled = Promise.withResolvers();
  function stallHalfway(bytes) {
    if (!bytes.includes('halfway')) return bytes;
    stalled.resolve();
    return bytes.subarray(0, bytes.indexOf('halfway'));
  }
  const variables = async ({ databaseUrl }) => ({
    BRIDLE_DATABASE_URL: await proxyTo(databaseUrl, context, stallHalfway),
  });
  const { here, there, api, pause, wake } = await twoServers(context, { variables });
  const slug = await there.publish(readThenWrite(api));
  const call = here.call(slug);
  await api.sees('/held-look');
  const run = await runOf(there, slug);
  api.release({ said: 'halfway' });
  await stalled.promise;
  pause();

  await whenItIs(there, run, 'succeeded');
  await wake(call);
  expect(api.count('/save')).toBe(1);
});

test.concurrent('an answer that a briefly paused server takes late is reported as taken', SLOW, async (context) => {
  const bridle = await installation(context);
  const account = await bridle.account();
  let messages = 0;
  const BRIDLE_DATABASE_URL = await proxyTo(bridle.place.databaseUrl, context, (bytes) => {
    if (bytes.includes('pg_notify($1, piece)')) messages++;
    return bytes;
  });
  const [paused, other] = await Promise.all([bridle.serve(lease(600)), bridle.serve({ BRIDLE_DATABASE_URL })]);
  const { api } = bridle;
  const there = other.as(account);
  const nodes = { look: get(`${api.url}/held`), save: post(`${api.url}/save`, { approval: 'always' }) };
  const slug = await there.publish(flowOf(nodes, 'start>look start>save'));
  const call = paused.as(account).call(slug);
  const run = await runOf(there, slug);
  const question = await atLast(async () => (await there.approvals(run))[0] ?? expect.unreachable());
  paused.child.kill('SIGSTOP');
  messages = 0;
  const answer = there.decide(question, 'approve');
  // The other has given up on its first message, and has sent the answer again.
  await atLast(() => expect(messages).toBeGreaterThan(1));
  paused.child.kill('SIGCONT');
  expect((await answer).status).toBe(200);
  api.release();
  expect([(await call).status, api.count('/save')]).toEqual([200, 1]);
});
