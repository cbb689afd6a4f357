import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { flowOf, respond, tool } from '../testing/flows.ts';
import { ASYNC, installation, SLOW, whenItIs } from '../testing/real-processes.ts';
import { tableOf } from '../testing/tables.ts';

test('through kills, each key is new to exactly one run, and nobody is asked what happened', SLOW, async (context) => {
  const bridle = await installation(context);
  const account = await bridle.account();
  const serve = () => bridle.serve({ BRIDLE_LIMITS: 'leaseSeconds=3' });
  let server = await serve();
  const { name, path } = await tableOf(server.as(account), { id: 'number' });
  const add = { ...tool('table_add_new', { table: name, rows: { id: '{{ loop.item }}' } }), parent: 'loop' };
  const loop = { kind: 'each', config: { items: '{{ input }}', result: '{{ add.added }}', concurrency: 4 } };
  const slug = await server
    .as(account)
    .publish(flowOf({ loop, add, reply: respond('{{ loop }}') }, 'start>loop loop>reply'));
  const keys = Array.from({ length: 1500 }, (_, id) => id);
  const runs = await Promise.all(
    [keys, keys, keys.toReversed()].map((input) => server.as(account).call(slug, input, ASYNC)),
  );

  let rowCount = 0;
  for (let kill = 0; kill < 4; kill++) {
    for (const before = rowCount; rowCount < before + 20; await sleep(5))
      ({ rowCount } = await server.as(account).ok('GET', path));
    await server.stop('SIGKILL');
    expect(rowCount).toBeLessThan(keys.length);
    server = await serve();
    ({ rowCount } = await server.as(account).ok('GET', path));
  }
  const ended = await Promise.all(runs.map(({ run }) => whenItIs(server.as(account), run, 'succeeded')));
  expect(ended.flatMap(({ output }) => output.flat().map(({ id }) => id)).sort((a, b) => a - b)).toEqual(keys);
  expect(ended.map(({ credits }) => credits)).toEqual([1500, 1500, 1500]);
});
