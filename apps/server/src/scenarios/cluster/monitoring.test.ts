import { runSql } from '@bridle/store/testing';
import { expect, inject, onTestFinished, test } from 'vitest';
import { eventually } from '../../testing/api-user.ts';
import { flowOf, get, post } from '../../testing/flows.ts';
import { startApi, startBridle } from '../../testing/harness.ts';
import { keptLog, METRICS_TOKEN, readiness, scrape, startCollector } from '../../testing/monitoring.ts';
import { startWorker } from '../../worker.ts';

const collector = await startCollector();
const log = keptLog();
const variables = { ...collector.variables, BRIDLE_METRICS_TOKEN: METRICS_TOKEN };
const bridle = await startBridle(variables, log);
const user = await bridle.account();
const { databaseUrl } = bridle.place;

test('a run that two servers work on is one trace', async () => {
  const api = await startApi();
  const other = (await bridle.addServer()).as(user);
  const nodes = { look: get(api.url), save: post(api.url, { approval: 'always' }) };
  const { run } = await user.run(flowOf(nodes, 'start>look look>save'));
  await other.decide((await other.approvals(run))[0], 'approve');
  expect(await collector.trace(run, 4)).toMatchObject({ look: { parent: 'RUN' }, save: { parent: 'RUN' } });
});

test('the values that PostgreSQL’s errors quote are not logged', async () => {
  for (const query of [`select 'private'::int`, `insert into settings values ('private', ''), ('private', '')`])
    await runSql(databaseUrl, query).catch(log.onError);
  await eventually(() =>
    expect(log.lines()).toMatchObject([{ error: { code: '22P02' } }, { error: { code: '23505', table: 'settings' } }]),
  );
  expect(log.text()).not.toContain('private');
});

test('a worker listens only if asked, serves no app, and reports an outage and its end', async () => {
  const quiet = await startWorker(bridle.options);
  await quiet.close(0);
  expect(quiet.url).toBeUndefined();
  const { url, close } = await startWorker({ ...bridle.options, address: { host: '127.0.0.1', port: 0 } });
  onTestFinished(async () => {
    await close(0);
    bridle.errors.length = 0;
  });
  const statusOf = async (path) => (await fetch(url + path)).status;
  expect(await Promise.all(['/healthz', '/readyz', '/metrics', '/api/session'].map(statusOf))).toEqual([
    200, 200, 401, 404,
  ]);

  const name = new URL(databaseUrl).pathname.slice(1);
  const allow = (allowed) => runSql(inject('postgres'), `alter database ${name} allow_connections ${allowed}`);
  await allow(false);
  await runSql(inject('postgres'), 'select pg_terminate_backend(pid) from pg_stat_activity where datname = $1', [name]);
  await eventually(async () => expect(await readiness(url)).toBe('database_unreachable'));
  const metrics = await scrape(url);
  expect([await statusOf('/healthz'), metrics.bridle_runs_in_memory, metrics.bridle_runs_queued]).toEqual([
    200,
    0,
    undefined,
  ]);
  await allow(true);
  await eventually(async () => expect(await readiness(url)).toBe('ready'));
});
