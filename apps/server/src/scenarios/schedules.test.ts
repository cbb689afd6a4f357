import { openDatabase } from '@bridle/store';
import { afterEach, expect, test, vi } from 'vitest';
import { eventually } from '../testing/api-user.ts';
import { flowOf, oneStep, respond, set, tool } from '../testing/flows.ts';
import { onPostgres, startBridle } from '../testing/harness.ts';
import { timeTravel } from '../testing/time-travel.ts';
import { DueSchedules } from '../triggers/schedule/due-schedules.ts';

const travel = timeTravel();
const bridle = await startBridle();
const user = await bridle.account();

const at = (time, day = 1) => `2031-05-0${day}T${time}:00.000Z`;
const hourly = (more = {}) => ({
  kind: 'schedule',
  id: 'tick',
  enabled: true,
  cron: '0 * * * *',
  timezone: 'UTC',
  ...more,
});
const echo = set(['{{ run.scheduledAt }}', '{{ run.lastSuccessAt }}', '{{ input }}']);
const waits = tool('text_join', { parts: ['a'] }, { approval: 'always', approvalTimeout: 86_400 });

function scheduled(triggers, step = echo, more = {}) {
  const flow = oneStep(step);
  flow.nodes[0].config = { triggers, ...more };
  return flow;
}

async function publishAt(time, flow, slug = undefined, owner = user) {
  travel.set(time);
  return owner.publish(flow, slug);
}

const stateOf = (slug, owner = user) => owner.ok('GET', `/api/flows/${slug}/schedules`);
const runsOf = async (slug, owner = user) => (await owner.ok('GET', `/api/runs?flow=${slug}`)).items;
const missesOf = async (slug) =>
  (await stateOf(slug)).misses.map((miss) => [miss.scheduledAt, miss.count, miss.reason]);
const lastRun = async (slug, status = 'succeeded') => user.until((await stateOf(slug)).items[0].last.run, status);

async function restartAt(time, whileStopped = async (_database) => {}) {
  await bridle.restart(async () => {
    const database = await openDatabase(bridle.place);
    await whileStopped(database);
    await database.destroy();
    travel.set(time);
  });
  await user.ok('GET', '/healthz');
  await travel.look();
}

afterEach(async () => {
  for (const { slug } of (await user.ok('GET', '/api/flows')).items) await user.ok('DELETE', `/api/flows/${slug}`);
});

// PostgreSQL's clock cannot be set, so cluster/processes.test.ts waits for its real one.
test.skipIf(onPostgres)(
  'the alarm starts a run at its time, with the input, the time and the last success',
  async () => {
    const input = { properties: { page: { default: 1 } } };
    const trigger = hourly({ cron: '0 9,10 * * *', timezone: 'Asia/Kolkata', input: { team: 'red' } });
    const slug = await publishAt(at('03:00'), scheduled([trigger], echo, { input }));
    expect((await stateOf(slug)).items).toMatchObject([{ nextAt: at('03:30'), last: null }]);
    await travel.to(Date.parse(at('03:30')) - 300);
    await eventually(async () => expect((await stateOf(slug)).items[0].nextAt).toBe(at('04:30')));
    const first = await lastRun(slug);
    expect(first).toMatchObject({
      trigger: 'schedule',
      version: 1,
      output: [at('03:30'), null, { team: 'red', page: 1 }],
    });
    expect(first.startedAt >= at('03:30')).toBe(true);

    await travel.to(at('04:31'));
    expect((await lastRun(slug)).output.slice(0, 2)).toEqual([at('04:30'), first.startedAt]);
    expect(await stateOf(slug)).toMatchObject({ items: [{ nextAt: at('03:30', 2) }], misses: [] });
    expect(await runsOf(slug)).toHaveLength(2);
  },
);

test('a crash between the start and the move neither fires again nor counts as a miss', async () => {
  const slug = await publishAt(at('00:30'), scheduled([hourly()]));
  await travel.to(at('01:00'));
  const { id } = await lastRun(slug);
  const unmoved = { next_at: Date.parse(at('01:00')), due_at: Date.parse(at('01:00')), last_run_id: null };
  for (const time of ['01:01', '01:50']) {
    await restartAt(at(time), (database) => database.updateTable('schedules').set(unmoved).execute());
    expect(await stateOf(slug)).toMatchObject({ items: [{ nextAt: at('02:00'), last: { run: id } }], misses: [] });
  }
  expect(await runsOf(slug)).toHaveLength(1);
});

test('several that look at once make one run and one miss', async () => {
  const slug = await publishAt(at('00:30'), scheduled([hourly()]));
  const runDue = vi.spyOn(DueSchedules.prototype, 'runDue');
  await travel.look();
  const [job] = runDue.mock.contexts;
  runDue.mockRestore();
  travel.set(at('03:00'));
  for (let round = 0; round < 2; round++) await Promise.all([job.runDue(), job.runDue(), job.runDue()]);
  expect(await runsOf(slug)).toHaveLength(1);
  expect(await missesOf(slug)).toEqual([[at('01:00'), 2, 'server_down']]);
});

test('times that pass while the server is down are missed, and the latest is caught up by choice', async () => {
  const plain = await publishAt(at('00:30'), scheduled([hourly()]));
  const catching = await user.publish(scheduled([hourly({ catchUp: true })]));
  await restartAt(at('03:20'));
  expect([await runsOf(plain), await missesOf(plain)]).toEqual([[], [[at('01:00'), 3, 'server_down']]]);
  expect((await lastRun(catching)).output[0]).toBe(at('03:00'));
  expect(await missesOf(catching)).toEqual([[at('01:00'), 2, 'server_down']]);

  await travel.to('2041-01-01T00:04:00Z');
  expect((await missesOf(plain))[0]).toEqual([at('04:00'), 100, 'server_down']);
  expect((await lastRun(plain)).output[0]).toBe('2041-01-01T00:00:00.000Z');
  expect(await runsOf(catching)).toHaveLength(2);
});

test('a run that has not ended makes the next one miss, overlap or wait', async () => {
  const skips = await publishAt(at('00:30'), scheduled([hourly()], waits));
  const overlaps = await user.publish(scheduled([hourly({ overlap: true })], waits));
  const catches = await user.publish(scheduled([hourly({ catchUp: true })], waits));
  await travel.to(at('01:00'));
  const { id } = await lastRun(catches, 'waiting');
  await travel.to(at('02:00'));
  expect(await missesOf(skips)).toEqual([[at('02:00'), 1, 'still_running']]);
  expect((await stateOf(catches)).items).toMatchObject([
    { nextAt: at('02:00'), delay: expect.stringMatching(/not ended/) },
  ]);
  await user.decide((await user.approvals(id))[0], 'approve');
  await user.until(id, 'succeeded');
  await travel.to(at('02:30'));
  const counts = await Array.fromAsync([skips, overlaps, catches], async (slug) => (await runsOf(slug)).length);
  expect([counts, await missesOf(catches)]).toEqual([[1, 2, 2], []]);
});

test('with no room a start is tried for five minutes, and a flow that cannot start misses at once', async () => {
  const full = await publishAt(at('00:30'), scheduled([hourly()], echo, { rate: 1 }));
  const broken = await user.publish(scheduled([hourly()], set('unreadable')));
  await restartAt(at('00:40'), (database) =>
    database
      .updateTable('definitions')
      .set(({ fn, val }) => ({ body: fn('replace', ['body', val('unreadable'), val('{{ gone }}')]) }))
      .execute(),
  );
  await user.call(full);
  await travel.to(at('01:00'));
  expect((await stateOf(full)).items[0].delay).toMatch(/1 runs a minute/);
  expect((await stateOf(broken)).misses).toMatchObject([
    { reason: 'cannot_start', detail: expect.stringContaining('gone') },
  ]);
  await travel.to(at('01:06'));
  expect(await missesOf(full)).toEqual([[at('01:00'), 1, 'no_room']]);
  expect((await stateOf(full)).items).toMatchObject([{ nextAt: at('02:00'), delay: null }]);
});

test('only what is live and switched on fires, through publishing, rolling back and deleting', async () => {
  const slug = await publishAt(at('00:30'), scheduled([hourly(), hourly({ id: 'off', enabled: false })]));
  await user.ok('PUT', `/api/flows/${slug}`, scheduled([hourly({ id: 'draft', cron: '* * * * *' })]));
  const nextTimes = async () => (await stateOf(slug)).items.map(({ id, nextAt }) => [id, nextAt]);
  expect(await nextTimes()).toEqual([
    ['off', null],
    ['tick', at('01:00')],
  ]);

  await publishAt(at('01:00'), scheduled([hourly({ input: 'second' })]), slug);
  await travel.look();
  expect(await lastRun(slug)).toMatchObject({ version: 2, input: 'second' });
  await publishAt(at('01:10'), scheduled([hourly({ cron: '45 * * * *' })]), slug);
  expect(await nextTimes()).toEqual([['tick', at('01:45')]]);
  await user.publish(scheduled([hourly({ enabled: false })]), slug);
  await travel.to(at('05:30'));
  await user.ok('POST', `/api/flows/${slug}/rollback`, { version: 1 });
  expect([await nextTimes(), await missesOf(slug)]).toEqual([
    [
      ['off', null],
      ['tick', at('06:00')],
    ],
    [],
  ]);

  await user.ok('DELETE', `/api/flows/${slug}`);
  await user.publish(oneStep(echo), slug);
  await travel.to(at('06:00'));
  expect(
    (await user.ok('GET', `/api/runs?since=${at('01:30')}`)).items.filter((run) =>
      run.startedAt.startsWith('2031-05-01T06'),
    ),
  ).toEqual([]);
  expect(await stateOf(slug)).toMatchObject({ items: [], misses: [] });
});

test('a disabled account’s schedules rest, and go on from when it is enabled', async () => {
  const member = await bridle.account({ admin: false });
  const slug = await publishAt(at('00:30'), scheduled([hourly({ catchUp: true })]), undefined, member);
  const { id } = (await user.ok('GET', '/api/accounts')).items.find(({ email }) => email === member.email);
  await user.ok('PATCH', `/api/accounts/${id}`, { disabled: true });
  await travel.to(at('02:00'));
  await user.ok('PATCH', `/api/accounts/${id}`, { disabled: false });
  await travel.to(at('02:30'));
  expect([await runsOf(slug, member), (await stateOf(slug, member)).misses]).toEqual([[], []]);
  await travel.to(at('03:00'));
  expect(await runsOf(slug, member)).toHaveLength(1);
  await member.ok('DELETE', `/api/flows/${slug}`);
});

test('a schedule that could never work is refused', async () => {
  const faultOf = async (...parts) => (await user.request('PUT', '/api/flows/bad', scheduled(...parts))).body.detail;
  expect(await faultOf([hourly({ cron: '0 25 * * *' })])).toMatch(/Triggers › 1 › cron: "25" does not fit an hour/);
  expect(await faultOf([hourly({ timezone: 'PST' })])).toMatch(/timezone: "PST" is not the name/);
  expect(await faultOf([hourly()], echo, { input: { required: ['team'] } })).toMatch(
    /every run: input.team is required/,
  );
});

test('an import switches every trigger off, in the flows that it calls too, and says so', async () => {
  const inner = scheduled([hourly()]);
  const outer = flowOf(
    { call: { kind: 'flow', config: { flow: 'inner' } }, reply: respond(1) },
    'start>call call>reply',
  );
  outer.nodes[0].config = {
    triggers: [{ kind: 'webhook', id: 'hook', enabled: true }],
    alerts: { mail: 'a@example.com' },
  };
  const other = await bridle.account();
  const report = await other.ok('POST', '/api/flow-imports', { ...outer, flows: { inner } });
  expect(report).toMatchObject({
    triggers: [
      { flow: 'test', id: 'hook', kind: 'webhook' },
      { flow: 'inner', id: 'tick', kind: 'schedule' },
    ],
    alerts: [{ flow: 'test', target: 'a@example.com' }],
  });
  for (const slug of ['test', 'inner'])
    expect((await other.ok('GET', `/api/flows/${slug}`)).flow.nodes[0].config.triggers).toMatchObject([
      { enabled: false },
    ]);
});

test('a schedule whose input lacks what a step is sure to read is refused, unless a default fills it', async () => {
  const triggers = [{ kind: 'schedule', id: 'daily', enabled: true, cron: '@daily', timezone: 'UTC' }];
  const save = (input) => {
    const flow = oneStep(set('{{ input.foo }}'));
    flow.nodes[0].config = { triggers, input };
    return user.request('PUT', '/api/flows/needy', flow);
  };
  expect((await save(undefined)).body.detail).toContain('refuse every run: input.foo is required: "step" reads it.');
  expect((await save({ type: 'object', properties: { foo: { default: 1 } } })).body.problems).toEqual([]);
});
