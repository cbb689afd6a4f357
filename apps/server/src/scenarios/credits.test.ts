import { expect, test } from 'vitest';
import { flowOf, get, oneAgent, oneStep, post, tool } from '../testing/flows.ts';
import { startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();

test('however many runs race, a balance never goes below zero, and the ledger matches what was sent', async () => {
  const user = await bridle.account({ credits: 25 });
  const api = await startApi();
  const slug = await user.publish(flowOf({ read: get(api.url), write: post(api.url) }, 'start>read read>write'));
  const answers = await Promise.all(Array.from({ length: 60 }, () => user.call(slug)));

  expect(api.requests).toHaveLength(25);
  expect(answers.reduce((sum, { headers }) => sum + Number(headers.get('bridle-credits')), 0)).toBe(25);
  expect(answers.filter(({ status }) => status !== 200 && status !== 402)).toEqual([]);
  expect(await user.ok('GET', '/api/credits')).toEqual({ balance: 0, spent: 25 });

  const first = await user.ok('GET', '/api/credits/ledger?limit=20');
  const rest = await user.ok('GET', `/api/credits/ledger?cursor=${first.next}`);
  expect([first.items.length, rest.items.length, rest.next]).toEqual([20, 5, null]);
  const reads = [...first.items, ...rest.items].filter(({ node }) => node === 'read');
  expect(reads).toHaveLength(api.requests.filter(({ method }) => method === 'GET').length);

  await bridle.restart();
  expect((await user.call(slug)).body).toMatchObject({
    status: 402,
    code: 'insufficient_credits',
    run: expect.any(String),
  });
});

test('a call that reached nobody gives its credit back', async () => {
  const user = await bridle.account({ credits: 1 });
  const api = await startApi();
  await api.close();
  expect((await user.run(oneStep(post(api.url)))).status).toBe(500);
  expect(await user.ok('GET', '/api/credits')).toEqual({ balance: 1, spent: 0 });
  expect((await user.run(oneStep(tool('date_time', {})))).status).toBe(200);
});

test('an agent without credits is told so and carries on', async () => {
  const user = await bridle.account({ credits: 0 });
  const { body } = await user.run(
    oneAgent({ script: [{ calls: [{ tool: 'clock' }] }, { text: 'No clock' }] }, { clock: tool('date_time', {}) }),
  );
  expect([body.text, body.calls[0].error.code]).toEqual(['No clock', 'insufficient_credits']);
});

test('an account with no cap has no balance', async () => {
  const user = await bridle.account();
  await user.run(oneStep(tool('date_time', {})));
  expect(await user.ok('GET', '/api/credits')).toEqual({ balance: null, spent: 1 });
});
