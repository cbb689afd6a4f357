import { providerKinds } from '@bridle/flow';
import { expect, test } from 'vitest';
import { oneAgent, post, tool } from '../testing/flows.ts';
import { connectModel, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const user = await bridle.account();

const remembering = (memory, tools = {}) =>
  oneAgent({ model: 'fake/any', prompt: '{{ input.message }}', memory }, tools);
const say = (slug, message, conversation, customer?) =>
  user.call(
    slug,
    { message },
    { 'bridle-conversation': conversation, ...(customer && { 'bridle-customer': customer }) },
  );
const lastMessages = (provider) => provider.requests.at(-1).body.messages;

test.each(providerKinds)('on %s, an agent remembers its calls and their results', async (kind) => {
  const provider = await connectModel(
    user,
    (_request, index) =>
      index === 0 ? { calls: [{ name: 'join', arguments: {} }], signature: 'opaque' } : { text: `answer ${index}` },
    kind,
  );
  const slug = await user.publish(remembering(true, { join: tool('text_join', { parts: ['lamp-42'] }) }));
  await say(slug, 'first question', 'c');
  const { body } = await say(slug, 'second question', 'c');
  expect([body.text, body.calls]).toEqual(['answer 2', []]);
  expect(provider.requests[2].text).toMatch(/first question.*lamp-42.*answer 1.*second question/);
  expect(provider.requests[2].results).toEqual([expect.stringContaining('lamp-42')]);
});

test('memory is apart for each flow, customer and conversation, and from the draft’s tests', async () => {
  const provider = await connectModel(user, () => ({ text: 'ok' }));
  const [slug, other, forgetful] = [
    await user.publish(remembering(true)),
    await user.publish(remembering(true)),
    await user.publish(remembering(undefined)),
  ];
  await say(slug, 'private', 'c', 'ann');
  await say(forgetful, 'private', 'c', 'ann');
  for (const place of [
    [other, 'hi', 'c', 'ann'],
    [slug, 'hi', 'c', 'bob'],
    [slug, 'hi', 'c'],
    [slug, 'hi', 'd', 'ann'],
    [forgetful, 'hi', 'c', 'ann'],
  ]) {
    await say(...place);
    expect(lastMessages(provider)).toHaveLength(1);
  }
  await user.until(
    (await user.ok('POST', `/api/flows/${slug}/test`, { input: { message: 'hi' }, conversation: 'c', customer: 'ann' }))
      .id,
    'succeeded',
  );
  expect(lastMessages(provider)).toHaveLength(1);
  await say(slug, 'again', 'c', 'ann');
  expect(lastMessages(provider).map(({ content }) => content)).toEqual(['private', 'ok', 'again']);

  await user.ok('DELETE', '/api/customers/ann');
  await say(slug, 'anew', 'c', 'ann');
  expect(lastMessages(provider)).toHaveLength(1);
});

test('the window drops whole turns', async () => {
  const provider = await connectModel(user, ({ body }) =>
    body.messages.at(-1).role === 'user' ? { calls: [{ name: 'clock' }] } : { text: 'ok' },
  );
  const slug = await user.publish(remembering({ turns: 2 }, { clock: tool('date_time', {}) }));
  for (const message of ['1', '2', '3', '4']) await say(slug, message, 'c');
  const turn = (text) => [text, 'assistant', 'tool', 'assistant'];
  expect(lastMessages(provider).map(({ role, content }) => (role === 'user' ? content : role))).toEqual([
    ...turn('2'),
    ...turn('3'),
    '4',
    'assistant',
    'tool',
  ]);
});

test('while a proposal waits, the caller gets the author’s message, and the conversation goes on truthfully', async () => {
  const api = await startApi();
  const provider = await connectModel(user, (_request, index) =>
    index === 0 ? { calls: [{ name: 'refund' }] } : { text: `answer ${index}` },
  );
  const flow = remembering(true, { refund: post(api.url) });
  flow.nodes[0].config = { waitingMessage: 'A colleague will check this.' };
  const slug = await user.publish(flow);
  const waiting = await say(slug, 'Refund me', 'c');
  expect([waiting.status, waiting.body.message]).toEqual([202, 'A colleague will check this.']);

  expect((await say(slug, 'Is it done?', 'c')).status).toBe(200);
  expect(provider.requests[1].results).toEqual([expect.stringContaining('waiting for a person')]);
  await user.decide((await user.approvals(waiting.run))[0], 'approve');
  await user.until(waiting.run, 'succeeded');
  await say(slug, 'And now?', 'c');
  expect(provider.requests.at(-1).results).toEqual([expect.stringContaining('"ok":true')]);
});
