import { deepEqual, equal } from 'node:assert/strict';
import { chmodSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { runCommand, startProduct } from '../../e2e/support/product.ts';
import { findPostgres } from '../../packages/store/src/testing/find-postgres.ts';
import { runSql, startPostgres } from '../../packages/store/src/testing/postgres-server.ts';
import { counted, makeCalls, requestBytes } from '../calls.ts';
import { applyLoad, type Load } from '../load.ts';
import { busyConnections } from '../measure.ts';
import { median } from '../statistics.ts';
import { workloads } from '../workloads/index.ts';
import { postTo, publishWorkloads, waitUntil } from './many-runs.ts';
import { costHeadings, costsPerRun, readCosts } from './postgres-costs.ts';
import { clientAt, type Probe, type Reading, type Subject, startSubject } from './probe.ts';

const SECONDS = 2;
const QUEUED_RUNS = 4000;
const CREDITS = 1e9;
const names = ['echo', 'chain', 'agent'];

/** Makes runs on some servers at once, and says how many succeeded. */
type Spell = (servers: Subject[]) => Promise<number>;

interface Measured {
  /** The warm-up's included. */
  answers: number;
  perSecond: number;
  costs: number[];
}

function load(server: Subject, name: string, connections: number, seconds: number): Promise<Load> {
  return applyLoad({ ...postTo(server, `/run/${name}`), answer: workloads[name]?.answer }, connections, seconds);
}

function waiting(name: string, key?: string): Spell {
  return async (servers) => {
    const callers = servers.map((server) => (key ? { ...server, account: { ...server.account, key } } : server));
    const loads = callers.map((caller) => load(caller, name, busyConnections, SECONDS));
    return (await Promise.all(loads)).reduce((sum, { answers }) => sum + answers, 0);
  };
}

function queued(databaseUrl: string): Spell {
  return async (servers) => {
    const enqueue = (server: Subject): Promise<unknown> => {
      const request = requestBytes(postTo(server, '/run/echo', { prefer: 'respond-async' }));
      const calls = counted(QUEUED_RUNS / servers.length, () => ({ request, status: 202, body: /"id":"run_/ }));
      return makeCalls(server.product.url, busyConnections, calls);
    };
    await Promise.all(servers.map(enqueue));
    const unfinished = 'select id from runs where wakes_at = 0 limit 1';
    await waitUntil('the queue is empty', async () => (await runSql(databaseUrl, unfinished)).length === 0);
    return QUEUED_RUNS;
  };
}

/** Adds an account with a balance and the `agent` workload, and gives its key. */
async function addCappedAccount(subject: Subject): Promise<string> {
  const { installation, product, account } = subject;
  const email = 'capped@example.com';
  const add = ['user', 'add', email, '--admin', '--credits', String(CREDITS), '--password-stdin'];
  await runCommand(installation, add, account.password);
  const key = await runCommand(installation, ['key', 'create', email]);
  await publishWorkloads({ ...subject, ...clientAt(product.url, key) }, ['agent']);
  return key;
}

/** Measures each spell after a warm-up of its own length. */
async function measureSpells(spells: Spell[], servers: Subject[], databaseUrl: string): Promise<Measured[]> {
  const pids = servers.map(({ product }) => product.pid);
  const measured: Measured[] = [];
  for (const spell of spells) {
    const warmUpRuns = await spell(servers);
    const before = await readCosts(databaseUrl, pids);
    const start = performance.now();
    const runs = await spell(servers);
    const perSecond = runs / ((performance.now() - start) / 1000);
    const costs = costsPerRun(before, await readCosts(databaseUrl, pids), runs);
    measured.push({ answers: warmUpRuns + runs, perSecond, costs });
  }
  return measured;
}

/** The workloads on a PostgreSQL with its default settings. A second process joins for the second half. */
export const postgres: Probe = async ({ folder, standInUrl }) => {
  if (!findPostgres()) {
    console.log('The probe `postgres` is left out: PostgreSQL is not installed.');
    return [];
  }
  await using started = new AsyncDisposableStack();
  // Under root, PostgreSQL runs as another user, who must reach its folder.
  for (const path of [dirname(folder), folder]) chmodSync(path, 0o711);
  const { url } = started.adopt(await startPostgres(['fsync=on'], folder), (server) => server.close());
  const kill = (server: Subject): Promise<void> => server.product.stop('SIGKILL');
  const first = started.adopt(
    await startSubject(join(folder, 'cluster'), standInUrl, { BRIDLE_DATABASE_URL: url }),
    kill,
  );
  await publishWorkloads(first, names);
  const spells: Record<string, Spell> = {
    ...Object.fromEntries(names.map((name) => [`\`${name}\``, waiting(name)])),
    '`agent` on a capped workspace': waiting('agent', await addCappedAccount(first)),
    '`echo`, queued and run to its end': queued(url),
  };

  const alone = await measureSpells(Object.values(spells), [first], url);
  const singly: Load[] = [];
  for (const name of names) singly.push(await load(first, name, 1, SECONDS / 4));
  const second = started.adopt({ ...first, product: await startProduct(first.installation) }, kill);
  const together = await measureSpells(Object.values(spells), [first, second], url);

  await Promise.all([first, second].map(kill));
  const answers = [...alone, ...singly, ...together].reduce((sum, part) => sum + part.answers, 0);
  const stored = await runSql(url, 'select status, count(*)::int as runs from runs group by status');
  deepEqual(stored, [{ status: 'succeeded', runs: answers }]);
  const [totals] = await runSql(
    url,
    'select (select sum(spent) from owners) as spent, sum(credits) as charged from runs',
  );
  equal(totals?.spent, totals?.charged);
  const rows = Object.keys(spells).map((label, index): Reading => {
    const rates = [alone, together].map((measured) => measured[index]?.perSecond ?? '');
    const latencies = singly[index]?.latenciesMs;
    return [label, ...rates, latencies ? median(latencies) : '', ...(alone[index]?.costs ?? [])];
  });
  const rateHeadings = [`Runs/s, one process at ${busyConnections} connections`, `Two, at ${busyConnections} each`];
  return [['Workload', ...rateHeadings, 'Median ms at 1 connection', ...costHeadings], ...rows];
};
