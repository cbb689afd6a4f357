import { runSql } from '@bridle/store/testing';
import { expect, test } from 'vitest';
import { eventually } from '../../testing/api-user.ts';
import { get, oneStep, set } from '../../testing/flows.ts';
import { startApi, startBridle } from '../../testing/harness.ts';
import { areKept, daysAgo, prune } from '../../testing/retention.ts';

const bridle = await startBridle();
const user = await bridle.account();
const url = bridle.place.databaseUrl;
const plain = await user.publish(oneStep(set(1)));

test('an erased customer’s text leaves the files of small tables, though another query is under way', async () => {
  const filesWithText = async () => {
    await runSql(url, 'checkpoint');
    const found = `select relname from pg_class where relname in ('runs', 'run_events')
      and position('Zanzibar' in pg_read_binary_file(pg_relation_filepath(oid))) > 0`;
    return (await runSql(url, found)).map(({ relname }) => relname);
  };
  await user.ok('PUT', '/api/customers/ann', { fields: {} });
  await user.call(plain, { text: 'Zanzibar' }, { 'bridle-customer': 'ann' });
  expect(await filesWithText()).toContain('run_events');
  const reading = runSql(url, 'select pg_sleep(0.7)');
  const readers = `select from pg_stat_activity where datname = current_database() and wait_event = 'PgSleep'`;
  await eventually(async () => expect(await runSql(url, readers)).toHaveLength(1));
  await user.ok('DELETE', '/api/customers/ann');
  await reading;
  await eventually(async () => expect(await filesWithText()).toEqual([]));
});

test('a process whose clock is ahead removes no young run', async () => {
  const { run } = await user.call(plain);
  await daysAgo(-40, () => prune(user));
  expect(await areKept(user, run)).toEqual([true]);
});

test('a run whose job is lost wakes, and no connection takes the database’s settings', async () => {
  const api = await startApi((_request, response) => api.requests.length > 1 && response.end());
  const { run } = await user.call(await user.publish(oneStep(get(api.url))), {}, { prefer: 'respond-async' });
  await eventually(() => expect(api.requests).toHaveLength(1));
  await bridle.restart(() =>
    runSql(
      url,
      `delete from pgboss.job;
       create table seen (place text, settings text);
       create function see() returns trigger language plpgsql as $$ begin
         insert into public.seen values (tg_table_schema, concat_ws(' ', current_setting('synchronous_commit'),
           current_setting('transaction_isolation'), current_setting('datestyle')));
         return new; end $$;
       create trigger see after update on runs for each row execute function see();
       create trigger see after update on pgboss.job for each row execute function see();
       ${['synchronous_commit = off', 'datestyle = German', "default_transaction_isolation = 'repeatable read'"]
         .map((setting) => `alter database ${new URL(url).pathname.slice(1)} set ${setting}`)
         .join(';')}`,
    ),
  );
  await user.until(run, 'succeeded');
  expect(await runSql(url, 'select distinct * from seen order by place')).toEqual(
    ['pgboss', 'public'].map((place) => ({ place, settings: 'on read committed ISO, YMD' })),
  );
});
