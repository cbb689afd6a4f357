import { expect, test } from 'vitest';
import { flowOf, respond, set } from '../testing/flows.ts';
import { startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const user = await bridle.account();

const branch = (when) => ({ kind: 'branch', config: { cases: [{ port: 'yes', when }] } });

test('a default joins two branches, and reading a skipped node without one names it', async () => {
  const joined = (value) =>
    flowOf(
      { pick: branch('input.n > 1'), a: set('A'), b: set('B'), reply: respond(value) },
      'start>pick pick:yes>a pick:else>b a>reply b>reply',
    );
  expect((await user.run(joined('{{ a | default: b }}'), { n: 2 })).body).toBe('A');
  expect((await user.run(joined('{{ a | default: b }}'), { n: 0 })).body).toBe('B');
  const { status, body } = await user.run(joined('{{ a }}'), { n: 0 });
  expect([status, body.code, body.node]).toEqual([500, 'missing_value', 'reply']);
  expect(body.detail).toMatch(/reads a, which was skipped/);
});

test('no respond gives null, and a second one fails the run', async () => {
  expect((await user.run(flowOf({ a: set(1) }, 'start>a'))).text).toBe('null');
  const { body } = await user.run(flowOf({ a: respond(1), b: respond(2) }, 'start>a start>b'));
  expect(body.code).toBe('second_response');
  expect((await user.read(body.run)).output).toBeNull();
});

test('a value that doubles at every node fails at the limit, and the server goes on', async () => {
  const ids = Array.from({ length: 12 }, (_, index) => `n${index}`);
  const before = (index) => ids[index - 1] ?? 'start';
  const nodes = Object.fromEntries(ids.map((id, index) => [id, set(Array(8).fill(`{{ ${before(index)} }}`))]));
  const { body } = await user.run(flowOf(nodes, ids.map((id, index) => `${before(index)}>${id}`).join(' ')), {
    a: 'x'.repeat(2000),
  });
  expect(body).toMatchObject({ code: 'value_too_large', node: 'n4' });
});
