import { limits, providerKinds } from '@bridle/flow';
import { expect, onTestFinished, test, vi } from 'vitest';
import { agent, flowOf, get, oneAgent, post, start, tool } from '../testing/flows.ts';
import { connectModel, json, startApi, startBridle } from '../testing/harness.ts';
import { publishForShop, visitorOf } from '../testing/site-visitor.ts';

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

const said = (provider) => lastMessages(provider).flatMap(({ role, content }) => (role === 'user' ? content : []));

test('only the agent’s own turns fill its window', async () => {
  const provider = await connectModel(user, ({ body }) =>
    body.messages.at(-1).content === 'forbidden' ? { finish: 'content_filter' } : { text: 'ok' },
  );
  const speaker = agent({ model: 'fake/any', prompt: '{{ input.message }}', memory: { turns: 2 } });
  const nodes = {
    start: start({ type: 'object', properties: { message: { type: 'string' } }, required: ['message'] }),
    route: { kind: 'branch', config: { cases: [{ port: 'sales', when: 'input.message contains "buy"' }] } },
    sales: speaker,
    support: speaker,
  };
  const slug = await user.publish(flowOf(nodes, 'start>route route:sales>sales route:else>support'));
  const statuses = await Array.fromAsync(
    ['help 1', 'help 2', 'help 3', 'buy 1', 'buy 2', 7, 8, 'forbidden', 'help 4'],
    async (message) => (await say(slug, message, 'c')).status,
  );
  expect(statuses.map((status) => status === 200)).toEqual([true, true, true, true, true, false, false, false, true]);
  expect(said(provider)).toEqual(['help 2', 'help 3', 'help 4']);
});

test.each(['content_filter', 'length'] as const)(
  'a reply that failed its agent by %s is not recalled',
  async (finish) => {
    const replies = [{ calls: [{ name: 'join' }] }, { text: 'I have refunded', calls: [{ name: 'join' }], finish }];
    const provider = await connectModel(user, (_request, index) => replies[index] ?? { text: 'ok' });
    const slug = await user.publish(remembering(true, { join: tool('text_join', { parts: ['lamp-42'] }) }));
    expect([(await say(slug, 'one', 'c')).status === 200, (await say(slug, 'two', 'c')).status]).toEqual([false, 200]);
    const { text, results } = provider.requests.at(-1);
    expect([said(provider), text.includes('refunded')]).toEqual([['one', 'two'], false]);
    expect(results).toEqual([expect.stringContaining(finish === 'length' ? 'lamp-42' : 'left out')]);
  },
);

test('a conversation goes on when a result, or its memory, is too long for the model', async () => {
  const provider = await connectModel(user, ({ text, body }) => {
    if (text.length > 4000) return { status: 400, error: 'The prompt is too long' };
    return body.messages.at(-1).content === 'read' ? { calls: [{ name: 'page' }] } : { text: 'y'.repeat(700) };
  });
  const slug = await user.publish(remembering(true, { page: tool('text_join', { parts: ['x'.repeat(5000)] }) }));
  await say(slug, 'I am Ann', 'c');
  expect((await say(slug, 'read', 'c')).body.code).toBe('model_context_exceeded');
  await say(slug, 'Who am I?', 'c');
  expect(said(provider)).toEqual(['I am Ann', 'read', 'Who am I?']);
  for (const message of ['1', '2', '3', '4', '5']) expect((await say(slug, message, 'c')).status).toBe(200);
  expect(said(provider)).toEqual(['2', '3', '4', '5']);
});

test('a turn that was retried is recalled once', async () => {
  const provider = await connectModel(user, (_request, index) => (index === 1 ? { status: 401 } : { text: 'ok' }));
  const slug = await user.publish(remembering(true));
  const limited = bridle.withKey((await user.ok('POST', '/api/keys', { name: 'App', flow: slug })).key);
  const tell = (message) => limited.call(slug, { message }, { 'bridle-conversation': 'c' });
  await tell('one');
  const failed = await tell('two');
  await user.until((await user.ok('POST', `/api/runs/${failed.run}/retry`)).id, 'succeeded');
  expect(said(provider)).toEqual(['one', 'two']);
  await tell('three');
  expect(lastMessages(provider).map(({ content }) => content)).toEqual(['one', 'ok', 'two', 'ok', 'three']);
});

test('a turn that is longer than memory is cut, and keeps its calls and the turns before it', async () => {
  const api = await startApi((_request, response) => json(response, { total: 42, rows: 'r'.repeat(3_000_000) }));
  const provider = await connectModel(user, (_request, index) =>
    index === 1 ? { calls: [{ name: 'report' }] } : { text: `answer ${index}` },
  );
  const slug = await user.publish(remembering(true, { report: get(api.url) }));
  for (const message of ['I am Ann', `Read ${'x'.repeat(3_000_000)} and add up`, 'Thanks'])
    await say(slug, message, 'c');
  const { text, results } = provider.requests.at(-1);
  expect(text.length).toBeLessThan(limits.memoryCharacters);
  expect(text).toMatch(/I am Ann.*Read x.*left out of memory.*x and add up.*answer 2.*Thanks/);
  expect(results).toEqual([expect.stringMatching(/total.{1,4}42.*left out of memory/s)]);
});

test('turns keep their order when the clock goes back, in a flow and in the chat', async () => {
  onTestFinished(() => void vi.useRealTimers());
  const provider = await connectModel(user, () => ({ text: 'ok' }));
  const slug = await user.publish(remembering(true));
  const { id } = await user.ok('POST', '/api/conversations', { model: 'fake/any' });
  const heard = [];
  for (const message of ['1', '2', '3']) {
    await say(slug, message, 'c');
    heard.push(said(provider).join());
    await user.ok('POST', `/api/conversations/${id}/messages`, { text: message });
    heard.push(said(provider).join());
    vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true, now: Date.now() - 60_000 });
  }
  expect(heard).toEqual(['1', '1', '1,2', '1,2', '1,2,3', '1,2,3']);
  const first = await user.ok('GET', `/api/conversations/${id}/turns?limit=2`);
  const rest = await user.ok('GET', `/api/conversations/${id}/turns?limit=2&cursor=${first.next}`);
  expect([...first.items, ...rest.items].map(({ input }) => input.message)).toEqual(['3', '2', '1']);
});

test.each([true, undefined])(
  'each limited key has its own conversations, also once rotated (memory: %s)',
  async (memory) => {
    const provider = await connectModel(user, () => ({ text: 'ok' }));
    const slug = await publishForShop(user, remembering(memory));
    const [ours, theirs] = await Array.fromAsync(['Ours', 'Theirs'], (name) =>
      user.ok('POST', '/api/keys', { name, flow: slug }),
    );
    const visit = ({ key }) => visitorOf(bridle, bridle.withKey(key), slug);
    const visitor = await visit(ours);
    const { body } = await visitor.say('private');

    for (const other of [theirs, user]) {
      const stranger = await visit(other);
      await stranger.say('hi');
      expect([said(provider), (await stranger.read(body.id)).status]).toEqual([['hi'], 404]);
      expect(stranger.thread).not.toBe(visitor.thread);
      await bridle.withKey(other.key).call(slug, { message: 'direct' }, { 'bridle-conversation': 'visit' });
      expect(said(provider)).toEqual(memory ? ['hi', 'direct'] : ['direct']);
    }
    const back = await visit(await user.ok('POST', `/api/keys/${ours.id}/rotate`, {}));
    await back.say('again');
    expect([said(provider), back.thread]).toEqual([['private', 'again'], visitor.thread]);
  },
);
