import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { limits } from '@bridle/flow';
import { expect, test } from 'vitest';
import { parseEvents } from '../../testing/api-user.ts';
import { flowOf, get, oneStep, post } from '../../testing/flows.ts';
import { goThroughOutage } from '../../testing/outage.ts';
import { ASYNC, atLast, installation, SLOW, whenItIs } from '../../testing/real-processes.ts';

test.concurrent(
  'a run that keeps crashing the server is set aside and can be retried; the run beside it ends well',
  SLOW,
  async (context) => {
    const bridle = await installation(context);
    const [{ api }, other] = [bridle, await installation(context)];
    const account = await bridle.account();
    let server = await bridle.serve();
    const user = () => server.as(account);
    const nodes = { first: post(`${api.url}/first`), fatal: get(`${api.url}/held-fatal`) };
    const { run: guilty } = await user().run(flowOf(nodes, 'start>first first>fatal'), {}, ASYNC);
    await atLast(async () => expect((await user().step(guilty, 'fatal')).sent).toBeDefined());
    const { run: innocent } = await user().run(oneStep(get(`${other.api.url}/held`)), {}, ASYNC);

    for (let crash = 1; crash <= limits.crashes; crash++) {
      await Promise.all([api.sees('/held-fatal', crash), other.api.sees('/held', Math.min(crash, 2))]);
      await server.stop('SIGKILL');
      server = await bridle.serve();
    }
    const { error } = await whenItIs(user(), guilty, 'failed');
    expect(error).toMatchObject({ code: 'set_aside', detail: expect.stringContaining('stopped 5 times in a row') });
    other.api.release();
    await whenItIs(user(), innocent, 'succeeded');
    expect([api.count('/held-fatal'), other.api.count('/held')]).toEqual([limits.crashes, 3]);

    api.release();
    await whenItIs(user(), (await user().ok('POST', `/api/runs/${guilty}/retry`)).id, 'succeeded');
    expect(api.count('/first')).toBe(1);
  },
);

test.concurrent(
  'a full disk gives 503s and still serves reads, and the server recovers when there is room',
  SLOW,
  async (context) => {
    const { serve, api, account } = await installation(context);
    const server = await serve();
    const limitFiles = (bytes) => execFileSync('prlimit', [`--pid=${server.child.pid}`, `--fsize=${bytes}:`]);
    await goThroughOutage(
      { server, account: await account(100), api },
      {
        begin: () => limitFiles(0),
        during: async (user) => expect((await user.ok('GET', '/api/runs')).items).toHaveLength(3),
        end: () => limitFiles('unlimited'),
      },
    );
  },
);

test.concurrent(
  'SIGTERM finishes runs and refuses new ones; streams and idle or stalled connections do not hold it up',
  SLOW,
  async (context) => {
    const { serve, api, account } = await installation(context);
    const server = await serve();
    const user = server.as(await account());
    const { run: parked } = await user.run(oneStep(post(api.url, { approval: 'always' })));
    const stream = await user.send('GET', `/api/runs/${parked}/events`);
    const sockets = ['', 'GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n', 'GET /hea'].map((text) => {
      const socket = connect(Number(new URL(server.url).port), '127.0.0.1').on('error', () => {});
      socket.resume().write(text);
      return socket;
    });
    await once(sockets[1], 'data');
    const slug = await user.publish(oneStep(post(`${api.url}/held`)));
    const call = user.call(slug);
    await api.sees('/held');

    const exited = server.stop('SIGTERM');
    await atLast(() => expect(server.log).toContain('stopping'));
    expect((await user.call(slug)).body).toMatchObject({ status: 503, code: 'shutting_down' });
    api.release();
    expect([(await call).status, api.count('/held')]).toEqual([200, 1]);
    expect(parseEvents(await stream.text()).at(-1).type).toBe('run.parked');
    // Node's own timeouts would end those connections after a minute.
    expect(await Promise.race([exited, sleep(45_000, 'held up', { ref: false })])).toBe(0);
  },
);
