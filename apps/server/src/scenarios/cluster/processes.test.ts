import { join } from 'node:path';
import { runSql } from '@bridle/store/testing';
import { expect, test } from 'vitest';
import { flowOf, get, oneStep, post } from '../../testing/flows.ts';
import { ASYNC, atLast, installation, runOf, SLOW, whenItIs } from '../../testing/real-processes.ts';

test.concurrent(
  'processes start at once on an empty database, and a killed one’s runs, timers and schedules go on, once',
  SLOW,
  async (context) => {
    const { serve, work, api, place, account } = await installation(context);
    const own = (name, seconds) => ({
      BRIDLE_DATA: join(place.folder, name),
      BRIDLE_MASTER_KEY: 'k'.repeat(32),
      BRIDLE_LIMITS: `leaseSeconds=${seconds}`,
    });
    const [doomed, other] = await Promise.all([serve(own('a', 5)), serve(own('b', 10)), work(own('c', 10))]);
    const ann = await account();
    const [here, there] = [doomed.as(ann), other.as(ann)];

    const yearly = oneStep(post(`${api.url}/scheduled`));
    yearly.nodes[0].config.triggers = [
      { kind: 'schedule', id: 'tick', enabled: true, cron: '@yearly', timezone: 'UTC', overlap: true },
    ];
    const dueIn = (milliseconds) =>
      runSql(place.databaseUrl, 'update schedules set next_at = $1, due_at = $1', [Date.now() + milliseconds]);
    const scheduled = await there.publish(yearly);
    await dueIn(1500);
    // Publishing has a server look at the timetable.
    await Promise.all([here, there].map((user) => user.publish(yearly, scheduled)));
    await api.sees('/scheduled');
    await whenItIs(there, await runOf(there, scheduled), 'succeeded');

    const lapsing = {
      ask: post(`${api.url}/never`, { approval: 'always', approvalTimeout: 2 }),
      late: post(`${api.url}/late`),
    };
    const timed = await there.publish(flowOf(lapsing, 'start>ask ask:error>late'));
    const reading = await there.publish(
      flowOf({ look: get(`${api.url}/held-look`), save: post(`${api.url}/save`) }, 'start>look look>save'),
    );
    const writing = await there.publish(oneStep(post(`${api.url}/held-write`)));
    for (const slug of [reading, writing]) here.call(slug).catch(() => {});
    await Promise.all([api.sees('/held-look'), api.sees('/held-write'), runOf(there, reading)]);
    const timers = await Promise.all(Array.from({ length: 10 }, () => here.call(timed)));
    await doomed.stop();
    // As if it had died between storing a time and setting the timer for it.
    await dueIn(0);
    api.release();

    await whenItIs(there, await runOf(there, reading), 'succeeded');
    const { id } = await whenItIs(there, await runOf(there, writing), 'waiting');
    expect(await there.approvals(id)).toMatchObject([{ kind: 'unknown_outcome' }]);
    for (const { run } of timers) await whenItIs(there, run, 'succeeded');
    await api.sees('/scheduled', 2);
    expect(['/save', '/held-write', '/late', '/never'].map(api.count)).toEqual([1, 1, 10, 0]);
    expect((await there.ok('GET', `/api/runs?flow=${scheduled}`)).items).toHaveLength(2);
  },
);

test.concurrent(
  'a full queue refuses; a worker alone runs what is queued, and drains on SIGTERM',
  SLOW,
  async (context) => {
    const { serve, work, api, place, account } = await installation(context);
    const server = await serve({ BRIDLE_LIMITS: 'wokenRuns=1,queuedRunsPerAccount=3' });
    const user = server.as(await account());
    // It takes the server's only place, so the others stay in the queue.
    const { run: first } = await user.run(oneStep(get(`${api.url}/held-look`)), {}, ASYNC);
    await api.sees('/held-look');
    const slug = await user.publish(oneStep(post(`${api.url}/held-write`)));
    let queued = 0;
    let answer = await user.call(slug, {}, ASYNC);
    for (; answer.status === 202 && queued < 20; queued++) answer = await user.call(slug, {}, ASYNC);
    // The first run counts as queued until the queue is next counted.
    expect([answer.status, answer.body.code, queued >= 2]).toEqual([429, 'account_busy', true]);
    await server.stop();
    expect(api.count('/held-write')).toBe(0);

    const worker = await work();
    await api.sees('/held-write', queued);
    const exited = worker.stop('SIGTERM');
    await atLast(() => expect(worker.log).toContain('stopping'));
    api.release();
    expect(await exited).toBe(0);
    // The worker may or may not have taken the first over by now.
    const succeeded = `select 1 from runs where status = 'succeeded' and id <> $1`;
    expect(await runSql(place.databaseUrl, succeeded, [first])).toHaveLength(queued);
  },
);

test.concurrent(
  'a run goes on when its process has lost the lease without knowing, as after a jump of the database’s clock',
  SLOW,
  async (context) => {
    const { serve, api, place, account } = await installation(context);
    const user = (await serve()).as(await account());
    const { run } = await user.run(oneStep(get(`${api.url}/held`)), {}, ASYNC);
    await atLast(async () => expect((await user.step(run, 'step')).sent).toBeDefined());
    // What another process does on finding the lease over: the run is freed, and has a job.
    await runSql(
      place.databaseUrl,
      `update runs set holder = null;
     insert into pgboss.job (name, data) select 'runs', json_build_object('id', id, 'owner', owner, 'wakesAt', 0) from runs`,
    );
    await atLast(async () =>
      expect(
        await runSql(
          place.databaseUrl,
          `select 1 from pgboss.job where name = 'runs' and started_on is null and start_after <= now()`,
        ),
      ).toEqual([]),
    );
    await runSql(place.databaseUrl, 'delete from processes');
    await api.sees('/held', 2);
    api.release();
    await whenItIs(user, run, 'succeeded');
  },
);
