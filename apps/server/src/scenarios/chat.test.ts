import { expect, test } from 'vitest';
import { eventually, parseEvents } from '../testing/api-user.ts';
import { connectModel, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const user = await bridle.account();

const turns =
  (...replies) =>
  (_request, index) =>
    replies[index] ?? { text: 'More' };
const note = (text) => ({ name: 'remember_memory', arguments: { text } });

async function begin(settings = {}) {
  const { id } = await user.ok('POST', '/api/conversations', settings);
  const path = `/api/conversations/${id}`;
  const stream = async (action, body?) => {
    const answer = await user.request('POST', `${path}/${action}`, body);
    return { ...answer, last: parseEvents(answer.text).at(-1) };
  };
  return { path, say: (text, replaces?) => stream('messages', { text, replaces }), resume: () => stream('resume') };
}

test('a conversation is stored and remembered, and its text is never a template', async () => {
  const provider = await connectModel(user, turns({ text: 'Hello there' }));
  const chat = await begin();
  expect((await chat.say('Hi {{ run.id }}')).last).toMatchObject({ type: 'run.ended', output: 'Hello there' });
  await bridle.restart();
  await chat.say('Again');
  expect(provider.requests[1].body.messages.slice(1).map(({ content }) => content)).toEqual([
    'Hi {{ run.id }}',
    'Hello there',
    'Again',
  ]);
  expect(await user.ok('GET', chat.path)).toMatchObject({
    title: 'Hi {{ run.id }}',
    model: 'fake/fake-model',
    tools: [],
  });
  expect((await user.ok('GET', `${chat.path}/turns`)).items.map(({ output }) => output)).toEqual([
    'More',
    'Hello there',
  ]);

  await user.ok('DELETE', chat.path);
  expect(bridle.onDisk().includes('Hello there')).toBe(false);
});

test('the model gets only the tools that are enabled and available, for at most five steps', async () => {
  const provider = await connectModel(user, ({ tools }) =>
    tools.length ? { calls: [{ name: 'unknown' }] } : { text: 'No tools' },
  );
  const chat = await begin();
  await chat.say('One');
  await user.ok('PATCH', chat.path, { tools: ['read_page', 'web_search', 'remember_memory'] });
  expect((await chat.say('Two')).last.error.code).toBe('max_steps');
  expect(provider.requests.map(({ tools }) => tools)).toEqual([[], ...Array(5).fill(['read_page'])]);
  for (const name of ['send_email', 'http_request', 'api_call'])
    expect((await user.request('PATCH', chat.path, { tools: [name] })).status).toBe(422);
});

test('a turn waits for every decision and then for Resume, also across a restart; notes reach later conversations', async () => {
  const provider = await connectModel(user, turns({ calls: [note('Likes tea'), note('Likes cats')] }));
  await user.ok('PUT', '/api/chat/settings', { memory: true });
  const chat = await begin({ tools: ['remember_memory'] });
  const { run, last } = await chat.say('Remember');
  const approvals = await user.approvals(run);
  const [tea, cats] = ['tea', 'cats'].map((word) => approvals.find((asked) => asked.arguments.text.endsWith(word)));
  expect([last.type, (await chat.say('Meanwhile')).body.code]).toEqual(['run.parked', 'turn_unfinished']);
  await user.decide(tea, 'approve');
  expect((await chat.resume()).body.code).toBe('undecided');
  await user.decide(cats, 'decline', 'Not true');
  await bridle.restart();
  expect([(await user.read(run)).status, (await user.ok('GET', '/api/notes')).items, provider.requests.length]).toEqual(
    ['waiting', [], 1],
  );

  expect((await chat.resume()).last.status).toBe('succeeded');
  expect(provider.requests[1].results[1]).toContain('Not true');
  const { items } = await user.ok('GET', '/api/notes');
  expect(items.map(({ text }) => text)).toEqual(['Likes tea']);
  const instructionsNow = async () =>
    (await (await begin()).say('Hi')) && provider.requests.at(-1).body.messages[0].content;
  expect(await instructionsNow()).toContain('- Likes tea');
  await user.ok('PUT', '/api/chat/settings', { memory: false });
  expect(await instructionsNow()).not.toContain('tea');
  await user.ok('DELETE', `/api/notes/${items[0].id}`);
});

test('notes that are approved together stop at the limit', async () => {
  const batch = (from) => ({ calls: Array.from({ length: 17 }, (_, index) => note(`Note ${from + index}`)) });
  await connectModel(user, ({ body }, index) =>
    body.messages.at(-1).role === 'user' ? batch(index * 17) : { text: 'Done' },
  );
  await user.ok('PUT', '/api/chat/settings', { memory: true });
  for (let round = 0; round < 6; round++) {
    const chat = await begin({ tools: ['remember_memory'] });
    for (const approval of await user.approvals((await chat.say('Remember')).run))
      await user.decide(approval, 'approve');
    expect((await chat.resume()).last.status).toBe('succeeded');
  }
  const { items } = await user.ok('GET', '/api/notes');
  expect(items).toHaveLength(100);
  for (const { id } of items) await user.ok('DELETE', `/api/notes/${id}`);
  await user.ok('PUT', '/api/chat/settings', { memory: false });
});

test('a message that got no answer is still remembered', async () => {
  const provider = await connectModel(user, turns({ status: 400 }));
  const chat = await begin();
  await chat.say('Order 55 arrived broken');
  await chat.say('Try again');
  expect(provider.requests[1].body.messages.slice(1).map(({ content }) => content)).toEqual([
    'Order 55 arrived broken',
    '(No answer was given.)',
    'Try again',
  ]);
});

test('a note stays with its customer and out of the terminal; deleted, it is gone; with memory off, it is not saved', async () => {
  const provider = await connectModel(user, ({ body }) =>
    body.messages.at(-1).content === 'Remember' ? { calls: [note('Allergic to quinces')] } : { text: 'Done' },
  );
  async function remember(settings, isStillOn) {
    await user.ok('PUT', '/api/chat/settings', { memory: true });
    const chat = await begin({ tools: ['remember_memory'], ...settings });
    await user.decide((await user.approvals((await chat.say('Remember')).run))[0], 'approve');
    await user.ok('PUT', '/api/chat/settings', { memory: isStillOn });
    await chat.resume();
    await user.ok('DELETE', chat.path);
    return (await user.ok('GET', '/api/notes')).items;
  }
  const isTold = async (settings) =>
    (await (await begin(settings)).say('Hi')) && provider.requests.at(-1).text.includes('quinces');
  expect(await remember({}, false)).toEqual([]);
  const [ofAda] = await remember({ customer: 'ada' }, true);
  expect([await isTold({ customer: 'ada' }), await isTold({ customer: 'bob' }), await isTold({})]).toEqual([
    true,
    false,
    false,
  ]);
  await user.ok('DELETE', `/api/notes/${ofAda.id}`);
  const [general] = await remember({}, true);
  expect([await isTold({ customer: 'bob' }), await isTold({ surface: 'terminal' })]).toEqual([true, false]);
  await user.ok('DELETE', `/api/notes/${general.id}`);
  expect(bridle.onDisk().includes('quinces')).toBe(false);
});

test('a download exists only after approval, for its owner alone, as an attachment; stopping instead saves nothing', async () => {
  const call = { name: 'create_download', arguments: { name: 'plan.md', content: '# Kept' } };
  await connectModel(user, ({ body }) => (body.messages.at(-1).role === 'user' ? { calls: [call] } : { text: 'Done' }));
  const chat = await begin({ tools: ['create_download'] });
  const stopped = await chat.say('Write it');
  await user.decide((await user.approvals(stopped.run))[0], 'approve');
  expect(await user.ok('POST', `/api/runs/${stopped.run}/cancel`)).toMatchObject({ status: 'cancelled', credits: 0 });

  const { run } = await chat.say('Write it after all');
  await user.decide((await user.approvals(run))[0], 'approve');
  await chat.resume();
  const { url } = (await user.step(run, 'Assistant/1/0')).value;
  const file = await user.request('GET', url);
  expect([file.text, file.headers.get('content-disposition')]).toEqual([
    '# Kept',
    expect.stringMatching(/^attachment; filename="plan.md"/),
  ]);
  expect((await (await bridle.account()).request('GET', url)).status).toBe(404);
});

test('hanging up cancels the turn and the model’s stream, and keeps the text so far; a restart cancels it too', async () => {
  let upstream = null;
  const model = await startApi((_request, response) => {
    upstream = response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta: { content: 'So far' } }] })}\n\n`);
  });
  await user.ok('PUT', '/api/providers/slow', { kind: 'openai-compatible', baseUrl: model.url });
  const chat = await begin({ model: 'slow/any' });
  const response = await user.send('POST', `${chat.path}/messages`, { text: 'Go on' });
  for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) if (chunk.includes('So far')) break;
  const { steps } = await user.until(response.headers.get('bridle-run'), 'cancelled');
  expect(steps.at(-1).partialText).toBe('So far');
  await eventually(() => expect(upstream.destroyed).toBe(true));

  const second = await user.send('POST', `${chat.path}/messages`, { text: 'Once more' });
  await eventually(() => expect(model.requests).toHaveLength(2));
  await bridle.restart();
  await user.until(second.headers.get('bridle-run'), 'cancelled');
  expect(model.requests).toHaveLength(2);
});

test('a replaced turn is gone for the model, the list and the search, and a refused edit replaces nothing', async () => {
  const provider = await connectModel(user, (_, index) => ({ text: `Antwort${index} "Übermorgen"` }));
  const chat = await begin({ model: 'fake/any' });
  const [one, two, three] = [await chat.say('One'), await chat.say('Two'), await chat.say('Three')].map(
    ({ run }) => run,
  );
  const shown = async () => (await user.ok('GET', `${chat.path}/turns`)).items.map(({ input }) => input.message);
  const told = () =>
    provider.requests
      .at(-1)
      .body.messages.filter(({ role }) => role === 'user')
      .map(({ content }) => content);
  const found = async (text) =>
    (await user.ok('GET', `/api/conversations?limit=1&text=${encodeURIComponent(text)}`)).items.map(
      ({ excerpt }) => excerpt,
    );

  expect((await chat.say('Stale', { from: one, to: two })).body.code).toBe('conversation_changed');
  // As a crash would leave it, between marking the turns and storing the one that replaces them.
  await bridle.withDatabase((database) =>
    database.updateTable('runs').set({ replaced_in: 4 }).where('id', 'in', [one, two, three]).execute(),
  );
  expect(await shown()).toEqual(['Three', 'Two', 'One']);

  await chat.say('Deux', { from: two, to: three });
  expect(told()).toEqual(['One', 'Deux']);
  const { run: last } = await chat.say('Trois');
  expect([told(), await shown()]).toEqual([
    ['One', 'Deux', 'Trois'],
    ['Trois', 'Deux', 'One'],
  ]);
  await (await begin({ model: 'fake/any' })).say('Another');
  expect(await found('deux "üBERMORGEN"')).toEqual(['Deux Antwort3 "Übermorgen"']);
  for (const text of ['Antwort1', 'helpful assistant', 'Deux %']) expect(await found(text)).toEqual([]);

  await chat.say('Un', { from: one, to: last });
  expect([told(), (await user.ok('GET', chat.path)).title]).toEqual([['Un'], 'Un']);
  await user.ok('DELETE', chat.path);
  expect(bridle.onDisk().includes('Antwort1')).toBe(false);
});

test('a write that Stop cuts off waits for a person, whose word the model is told even if the turn is stopped', async () => {
  const api = await startApi(() => {});
  const provider = await connectModel(
    user,
    turns({
      calls: [
        { name: 'api_call', arguments: { method: 'POST', url: api.url, headers: {}, params: {}, body: { a: 1 } } },
      ],
    }),
  );
  const chat = await begin({ model: 'fake/any', surface: 'terminal', tools: ['api_call'] });
  const { run } = await chat.say('Post it');
  await user.decide((await user.approvals(run))[0], 'approve');
  const resumed = chat.resume();
  await eventually(() => expect(api.requests).toHaveLength(1));
  await user.ok('POST', `${chat.path}/stop`);
  expect((await resumed).last.type).toBe('run.parked');
  await user.ok('POST', `${chat.path}/stop`);
  const questions = await user.approvals(run);
  expect(questions).toMatchObject([{ kind: 'unknown_outcome' }]);
  expect((await user.ok('GET', '/api/conversations')).items[0].waiting).toBe(true);

  await user.decide(questions[0], 'done');
  await user.ok('POST', `${chat.path}/stop`);
  await user.until(run, 'cancelled');
  expect((await chat.say('Post it', { from: run, to: run })).body.code).toBe('turn_wrote');
  await chat.say('Did it work?');
  expect([provider.requests[1].results, api.requests.length]).toEqual([['null'], 1]);
});

test('the stateless route proposes and checks calls, and runs and stores nothing', async () => {
  const api = await startApi();
  const calls = [
    { name: 'http_request', arguments: { url: api.url } },
    { name: 'http_request', arguments: {} },
  ];
  const provider = await connectModel(user, turns({ calls }));
  const runs = await user.ok('GET', '/api/runs');
  const tools = [{ name: 'http_request', description: 'Mine', parameters: { type: 'object', required: ['url'] } }];
  const messages = [{ role: 'user', text: 'Fetch' }];
  const answer = await user.ok('POST', '/api/chat', { model: 'fake/any', messages, tools });
  expect(answer.calls.map(({ fault }) => fault)).toEqual([null, 'arguments.url is required.']);
  expect([api.requests, await user.ok('GET', '/api/runs')]).toEqual([[], runs]);

  const results = answer.calls.map(({ id }) => ({ role: 'tool', callId: id, result: 'done by me' }));
  const next = (more) =>
    user.request(
      'POST',
      '/api/chat',
      { model: 'fake/any', messages: [...messages, answer.message, ...more], tools },
      { accept: 'text/event-stream' },
    );
  expect((await next(results.slice(1))).body.detail).toMatch(/has no result/);
  expect(parseEvents((await next(results)).text)).toMatchObject([{ type: 'text', text: 'More' }, { type: 'answer' }]);
  expect(provider.requests[1].results).toHaveLength(2);
});
