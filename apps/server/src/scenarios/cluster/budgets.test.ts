import { startFakeProvider } from '@bridle/models/testing';
import { expect, inject, test } from 'vitest';
import { barrier, connectBillingModel, race, succeeded, tokensUsed, withBudget } from '../../testing/budgets.ts';
import { oneAgent, oneStep } from '../../testing/flows.ts';
import { startBridle } from '../../testing/harness.ts';
import { ASYNC, atLast, installation, SLOW, whenItIs } from '../../testing/real-processes.ts';

const bridle = await startBridle();
const other = await bridle.addServer();
const asking = (config = {}) => oneAgent({ model: 'fake/any', ...config });

test('two servers share a budget of tokens, as a flow’s and as a sub-flow’s', async () => {
  const user = await bridle.account();
  const users = [user, other.as(user)];
  const model = await connectBillingModel(user);
  const inner = await user.publish(withBudget(asking({ options: { maxTokens: 100 } }), { day: { tokens: 2070 } }));
  const slugs = [inner, await user.publish(oneStep({ kind: 'flow', config: { flow: inner, input: {} } }))];
  const statuses = await race(80, (n) => users[n % 2].call(slugs[(n >> 1) % 2]));
  expect([succeeded(statuses), model.billed(), await tokensUsed(user)]).toEqual([20, 2000, 2000]);
});

test('under a roomy budget, the steps of both servers run side by side', async () => {
  const user = await bridle.account();
  const users = [user, other.as(user)];
  await connectBillingModel(user, { before: barrier(40) });
  const slug = await user.publish(withBudget(asking(), { day: { tokens: 500_000 } }));
  expect(succeeded(await race(40, (n) => users[n % 2].call(slug)))).toBe(40);
});

test.concurrent.for(['SQLite', 'PostgreSQL'])(
  'on %s, the steps of a killed server are neither forgotten nor waited for',
  SLOW,
  async (database, context) => {
    const { serve, account } = await installation(context, database === 'SQLite' ? null : inject('postgres'));
    const model = await startFakeProvider('openai-compatible', (_request, index) =>
      index < 2 ? new Promise(() => {}) : { text: 'Done' },
    );
    context.onTestFinished(model.close);
    const ann = await account();
    const doomed = await serve({ BRIDLE_LIMITS: 'leaseSeconds=3' });
    const before = doomed.as(ann);
    await before.ok('PUT', '/api/providers/fake', { kind: 'openai-compatible', baseUrl: model.baseUrl });
    const script = await before.ok('POST', '/api/keys', { name: 'Script' });
    await before.ok('PUT', `/api/budgets/key/${script.id}`, { day: { tokens: 5000 } });
    const [text, options] = ['word '.repeat(800), { maxTokens: 10 }];
    const chat = (server) =>
      server
        .as(script)
        .request('POST', '/api/chat', { model: 'fake/any', messages: [{ role: 'user', text }], options });
    const slug = await before.publish(withBudget(asking({ prompt: text, options }), { day: { tokens: 6000 } }));
    const { id } = (await before.call(slug, {}, ASYNC)).body;
    chat(doomed).catch(() => {});
    await atLast(() => expect(model.requests.length).toBe(2));
    await doomed.stop();

    const next = await serve();
    expect((await chat(next)).body.detail).toMatch(/key’s budget of 5000 tokens a day has 3990 left/);
    expect((await whenItIs(next.as(ann), id, 'succeeded')).tokens).toBe(1010 + 15);
    expect(await tokensUsed(next.as(ann), `flow=${slug}`)).toBe(1010 + 15);
  },
);
