import { openDatabase } from '@bridle/store';
import { expect, test } from 'vitest';
import { eventually } from '../testing/api-user.ts';
import { agent, flowOf, get, oneStep, post, respond } from '../testing/flows.ts';
import { connectModel, json, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();

const { withDatabase } = bridle;

test('from any point of its journal, a run goes on to the same output and repeats nothing that was committed', async () => {
  const user = await bridle.account();
  const api = await startApi(({ url }, response) => json(response, JSON.stringify(url)));
  const model = await connectModel(user, ({ results }) =>
    results.length ? { text: 'Done' } : { calls: [{ name: 'look' }, { name: 'save' }] },
  );
  const nodes = {
    helper: agent({ model: 'fake/any' }),
    look: get(`${api.url}/look`),
    save: post(`${api.url}/save`, { approval: 'never' }),
    side: get(`${api.url}/side`),
    reply: respond(['{{ helper.text }}', '{{ helper.calls[0].result.body }}', '{{ side.body }}']),
  };
  const { run, body } = await user.run(
    flowOf(nodes, 'start>helper helper:tools>look helper:tools>save start>side helper>reply side>reply'),
  );
  const rows = await withDatabase((database) =>
    database.selectFrom('run_events').selectAll().where('run_id', '=', run).orderBy('position').execute(),
  );
  const events = rows.flatMap((row) => JSON.parse(row.events));

  for (let kept = 1; kept < events.length; kept++) {
    const committed = events.slice(0, kept);
    const has = (type, key) => committed.some((event) => event.type === type && event.key === key);
    await bridle.restart(() =>
      withDatabase(async (database) => {
        await database.deleteFrom('run_events').where('run_id', '=', run).execute();
        await database
          .insertInto('run_events')
          .values({ run_id: run, position: 0, events: JSON.stringify(committed) })
          .execute();
        await database
          .updateTable('runs')
          .set({ status: 'running', wakes_at: 0, holder: 'dead' })
          .where('id', '=', run)
          .execute();
        api.requests.length = 0;
        model.requests.length = 0;
      }),
    );
    if (has('call.sent', 'helper/1/1') && !has('step.succeeded', 'helper/1/1')) {
      await user.until(run, 'waiting');
      await user.decide((await user.approvals(run))[0], 'done');
    }
    expect(await user.until(run, 'succeeded')).toMatchObject({
      output: body,
      creditsByNode: { look: 1, save: 1, side: 1 },
    });
    const expected = [
      !has('step.succeeded', 'helper/1/0') && '/look',
      !has('call.sent', 'helper/1/1') && '/save',
      !has('step.succeeded', 'side') && '/side',
    ];
    expect(api.requests.map(({ url }) => url).sort()).toEqual(expected.filter(Boolean));
    expect(model.requests).toHaveLength(['helper/1', 'helper/2'].filter((key) => !has('model.answered', key)).length);
  }
});

test('when a commit fails, the caller gets a 503, no write is sent, and no credit is lost', async () => {
  const user = await bridle.account({ credits: 1 });
  const api = await startApi();
  const slug = await user.publish(oneStep(post(api.url)));
  const rename = (from, to) => withDatabase((database) => database.schema.alterTable(from).renameTo(to).execute());

  await rename('run_events', 'away');
  const { status, headers } = await user.call(slug);
  await rename('away', 'run_events');
  expect([status, headers.get('retry-after'), api.requests.length]).toEqual([503, '5', 0]);
  expect(bridle.errors.splice(0).join()).toContain('run_events');
  expect((await user.call(slug)).status).toBe(200);
});

test('a run that a stop interrupts goes on at the next start', async () => {
  const user = await bridle.account();
  const api = await startApi((_request, response) => api.requests.length > 1 && response.end());
  const { run } = await user.run(oneStep(get(api.url)), {}, { prefer: 'respond-async' });
  await eventually(() => expect(api.requests).toHaveLength(1));
  await bridle.restart();
  expect([(await user.until(run, 'succeeded')).credits, api.requests.length]).toEqual([1, 2]);
});

test('a database from a newer version is refused', async () => {
  const database = await openDatabase(bridle.place);
  await database
    .insertInto('kysely_migration')
    .values({ name: '999-future', timestamp: new Date().toISOString() })
    .execute();
  await expect(openDatabase(bridle.place)).rejects.toThrow(/newer Bridle/);
  await database.destroy();
});
