import { routes } from '@bridle/api';
import { startPostgres } from '@bridle/store/testing';
import { expect, test } from 'vitest';
import { goThroughOutage } from '../../testing/outage.ts';
import { atLast, installation, SLOW } from '../../testing/real-processes.ts';

const NEED_NO_DATABASE = ['GET /healthz', 'GET /api/openapi.json'];

test(
  'a lost PostgreSQL gives 503s; the server recovers when it is back, and stops without it',
  SLOW,
  async (context) => {
    const postgres = await startPostgres();
    context.onTestFinished(postgres.close);
    const { serve, api, account } = await installation(context, postgres.url);
    const server = await serve();
    async function during(user) {
      for (const name of Object.keys(routes).filter((name) => /^(GET|DELETE) \/(api|v1)/.test(name))) {
        const [method, path] = name.split(' ');
        const { status } = await user.request(method, path.replace(/:\w+/g, '1'));
        expect.soft(status, name).toBe(NEED_NO_DATABASE.includes(name) ? 200 : 503);
      }
    }
    async function end() {
      await postgres.start();
      await atLast(async () => expect((await fetch(`${server.url}/readyz`)).status).toBe(200));
    }
    await goThroughOutage({ server, account: await account(100), api }, { begin: postgres.stop, during, end });

    await postgres.stop();
    expect(await server.stop('SIGTERM')).toBe(0);
  },
);
