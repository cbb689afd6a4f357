import { expect, test } from 'vitest';
import { flowOf, respond, tool } from '../testing/flows.ts';
import { startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const echo = flowOf({ reply: respond('{{ input.message }}') }, 'start>reply');

test('each listed flow has its own newest run, or none', async () => {
  const [owner, other] = [await bridle.account(), await bridle.account()];
  for (const slug of ['twice', 'once', 'never']) await owner.publish(echo, slug);
  await other.publish(echo, 'never');
  await owner.ok('POST', '/run/twice', { message: 'first' });
  await owner.ok('POST', '/run/once', { message: 'only' });
  await owner.ok('POST', '/run/twice', { message: 'second' });
  await other.ok('POST', '/run/never', { message: 'another’s' });
  const { items } = await owner.ok('GET', '/api/flows');
  expect(Object.fromEntries(items.map(({ slug, lastRun }) => [slug, lastRun?.summary ?? null]))).toMatchObject({
    twice: 'second',
    once: 'only',
    never: null,
  });
});

test('each listed tool has its own uses', async () => {
  const owner = await bridle.account();
  const steps = { wait: tool('delay', { seconds: 0 }), now: tool('date_time') };
  await owner.publish(flowOf(steps, 'start>wait wait>now'), 'both');
  const { items } = await owner.ok('GET', '/api/tools');
  const used = items.filter(({ name }) => ['delay', 'date_time'].includes(name));
  const placesOf = ({ usedBy }) =>
    usedBy
      .filter(({ slug }) => slug === 'both')
      .flatMap(({ slug, nodes }) => nodes.map((node) => `${slug} ${node.in} ${node.id}`));
  expect(Object.fromEntries(used.map((item) => [item.name, placesOf(item)]))).toEqual({
    delay: ['both draft wait', 'both live wait'],
    date_time: ['both draft now', 'both live now'],
  });
});

test('conversations are listed a page at a time, each once', async () => {
  const owner = await bridle.account();
  for (const title of ['a', 'b', 'c']) await owner.ok('POST', '/api/conversations', { title, model: 'fake/any' });
  const whole = await owner.ok('GET', '/api/conversations');
  const first = await owner.ok('GET', '/api/conversations?limit=2');
  const second = await owner.ok('GET', `/api/conversations?limit=2&cursor=${first.next}`);
  expect([...first.items, ...second.items]).toEqual(whole.items);
  expect(first.next).toBe(`${Date.parse(first.items[1].updatedAt)}/${first.items[1].id}`);
  expect(second).toMatchObject({ items: [{ waiting: false }], next: null });
});
