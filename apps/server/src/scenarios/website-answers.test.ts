import { Bridle } from '@bridle/sdk';
import { expect, test } from 'vitest';
import { agent, flowOf, oneAgent, respond, tool } from '../testing/flows.ts';
import { connectModel, startBridle } from '../testing/harness.ts';
import { publishForShop, visitorOf } from '../testing/site-visitor.ts';

const bridle = await startBridle();
const owner = await bridle.account();
const sdk = new Bridle({ url: bridle.server.url, apiKey: owner.key });
const reply = respond('{{ helper.text }}');
const saying = (text) => agent({ script: [{ text }] });
const visit = async (flow) => visitorOf(bridle, owner, await publishForShop(owner, flow));

test('the pieces of a streamed answer add up to it, with nothing of an earlier agent or a tool call', async () => {
  const script = [{ text: 'private thoughts', calls: [{ tool: 'clock', arguments: {} }] }, { text: 'It is noon' }];
  const nodes = { triage: saying('private'), helper: agent({ script }), clock: tool('date_time', {}), reply };
  const visitor = await visit(flowOf(nodes, 'start>triage triage>helper helper:tools>clock helper>reply'));
  const { text, pieces, last } = await visitor.stream();
  expect([pieces, last.status, last.text]).toEqual(['It is noon', 'answered', 'It is noon']);
  expect(text).not.toMatch(/private|triage|helper|clock/);
});

test('a message that is sent again under its key is not run again, and keys are each conversation’s own', async () => {
  const provider = await connectModel(owner, (_, index) => ({ text: `Answer ${index}` }));
  const slug = await publishForShop(owner, direct({}));
  const [ada, bob] = await Promise.all(
    ['ada', 'bob'].map((conversation) => visitorOf(bridle, owner, slug, { conversation })),
  );
  const body = { message: 'Hello', key: 'one' };
  const first = await ada.post(body);
  expect((await ada.post(body)).body).toEqual(first.body);
  expect((await ada.post(body, { accept: 'text/event-stream' })).text).toContain('"text":"Answer 0"');
  expect([(await bob.post(body)).body.text, provider.requests.length]).toEqual(['Answer 1', 2]);
});

const helper = agent({ model: 'fake/any' });
const branch = { kind: 'branch', config: { cases: [{ port: 'fine', when: 'helper.text == "fine"' }] } };
const direct = (nodes, edges = '') => flowOf({ helper, reply, ...nodes }, `start>helper helper>reply ${edges}`);

/** What a visitor is sent of an agent that has spoken, and is stopped before it has finished. */
async function unfinishedWords(flow) {
  await connectModel(owner, () => ({ text: 'Words', interrupt: 'hang' }));
  const { pieces } = await (await visit(flow)).stream(async (id) => {
    for await (const { type } of sdk.client.events(id)) if (type === 'model.text') break;
    await sdk.cancel(id);
  });
  return pieces;
}

test.each([
  ['the output', direct({})],
  ['its field answer', direct({ reply: respond({ answer: '{{helper.text}}', more: 1 }) })],
  ['the text of the output', direct({ reply: respond('{{ helper }}') })],
])('words that are %s are streamed as they come', async (_, flow) => {
  expect(await unfinishedWords(flow)).toBe('Words');
});

test.each([
  ['may lead up to a tool call', direct({ clock: tool('date_time', {}) }, 'helper:tools>clock')],
  ['a later step may withhold', flowOf({ helper, branch, reply }, 'start>helper helper>branch branch:fine>reply')],
  ['the respond node changes', direct({ reply: respond('{{ helper.text | remove: "private" }}') })],
  ['stand beside the answer', direct({ reply: respond({ answer: 'Noted', text: '{{ helper.text }}' }) })],
  ['are in a field of no known name', direct({ reply: respond({ error: '{{ helper.text }}' }) })],
  ['a step after them may still stop', direct({ clock: tool('date_time', {}) }, 'helper>clock')],
  ['are an error’s', direct({ reply: respond('{{ helper.text }}', 400) })],
  ['a step beside them may still stop', direct({ pause: tool('delay', { seconds: 20 }) }, 'start>pause')],
])('words that %s are not', async (_, flow) => {
  expect(await unfinishedWords(flow)).toBe('');
});

test('an agent remembers a conversation across the tokens that the SDK mints', async () => {
  const provider = await connectModel(owner, () => ({ text: 'Noted' }));
  const slug = await publishForShop(
    owner,
    oneAgent({ model: 'fake/any', prompt: '{{ input.message }}', memory: true }),
  );
  for (const [conversation, message] of [
    ['a', 'I am Ada'],
    ['a', 'Who am I?'],
    ['b', 'Who am I?'],
  ]) {
    const { token, url } = await sdk.siteToken(slug, { conversation });
    await bridle.withKey(token).ok('POST', new URL(url).pathname, { message });
  }
  expect(provider.requests.map((request) => JSON.stringify(request).includes('I am Ada'))).toEqual([true, true, false]);
});

test('an agent without memory is told what this visitor wrote and was answered, until that is erased', async () => {
  const provider = await connectModel(owner, (_, index) => ({ text: `Answer ${index}` }));
  const slug = await publishForShop(owner, oneAgent({ model: 'fake/any', prompt: '{{ input.message }}' }));
  const say = async (message, grant = {}) => {
    const { body } = await (await visitorOf(bridle, owner, slug, { customer: 'ada', ...grant })).say(message);
    return { id: body.id, told: provider.requests.at(-1).body.messages.map(({ content }) => content) };
  };
  await say('I am Ada');
  await say('Two');
  const { id, told } = await say('Three');
  expect(told).toEqual(['I am Ada', 'Answer 0', 'Two', 'Answer 1', 'Three']);
  for (const grant of [{ customer: 'bob' }, { customer: undefined }, { conversation: 'other' }])
    expect((await say('Hi', grant)).told).toEqual(['Hi']);
  await owner.ok('DELETE', '/api/customers/ada');
  expect((await owner.request('GET', `/api/runs/${id}/events`)).text).not.toContain('I am Ada');
  expect((await say('Again')).told).toEqual(['Again']);
});

test.each([{ error: '{{ parse.error.detail }}' }, { orders: ['private'] }, ''])(
  'a success with %j is no failure, and shows nothing',
  async (value) => {
    const nodes = { parse: tool('json_parse', { text: 'no' }), reply: respond(value) };
    const visitor = await visit(flowOf(nodes, 'start>parse parse:error>reply'));
    const receipt = { status: 'answered', text: 'Your message has been received.' };
    expect((await visitor.say()).body).toMatchObject(receipt);
    expect(await visitor.stream()).toMatchObject({ pieces: '', last: receipt });
  },
);

test('a run that waits gives its waiting message, and the answer can be picked up after a restart', async () => {
  const ask = { kind: 'approval', config: { message: 'private question' } };
  const flow = flowOf({ ask, reply: respond('Refunded') }, 'start>ask ask:approved>reply');
  flow.nodes[0].config = { waitingMessage: 'A colleague will check.' };
  const visitor = await visit(flow);
  const waiting = { status: 'waiting', text: 'A colleague will check.' };
  expect((await visitor.stream()).last).toMatchObject(waiting);
  const { status, body } = await visitor.say();
  expect([status, body]).toEqual([202, { id: body.id, ...waiting }]);

  await bridle.restart();
  expect((await visitor.read(body.id)).body).toEqual(body);
  await owner.decide((await owner.approvals(body.id))[0], 'approve');
  await owner.until(body.id, 'succeeded');
  expect((await visitor.read(body.id)).body).toEqual({ id: body.id, status: 'answered', text: 'Refunded' });
});
