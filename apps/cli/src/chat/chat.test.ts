import { connectModel, eventually, startApi, startBridle } from '@bridle/server/testing';
import { expect, test } from 'vitest';
import { chatOnTerminal, chatPiped } from '../testing/terminal.ts';

const bridle = await startBridle();
const user = await bridle.account();
const env = { BRIDLE_URL: bridle.server.url, BRIDLE_API_KEY: user.key };

const QUESTION = 'Send it? [y/N';
const play = (...replies) => connectModel(user, (_request, index) => replies[index] ?? { text: 'The end' });
const post = (url, body = { n: 1 }) => ({
  name: 'api_call',
  arguments: { method: 'POST', url, headers: { 'x-team': 'blue' }, params: { q: 'a b' }, body },
});
const lastMessages = (provider) => provider.requests.map(({ body }) => body.messages.at(-1).content);
const lastRun = async () => (await user.ok('GET', '/api/runs')).items[0];

test('a question gets one answer, with no tools and no control codes', async () => {
  const provider = await play({ text: 'A\x1b[2J\x9b\rB\x7f\nC' }, { status: 400, error: 'Bad\x1b]0;x\x07\nthing' });
  expect(await chatPiped(env, ['Hi', '--model', 'fake/mine'])).toEqual({ code: 0, stdout: 'A[2JB\nC\n', stderr: '' });
  expect(provider.requests).toMatchObject([{ tools: [], stream: true, body: { model: 'mine' } }]);
  expect(await chatPiped(env, ['Hi'])).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^bridle: \P{Cc}*Bad\P{Cc}*thing\P{Cc}*\n$/u),
  });
});

test('a wrong address, a wrong key and no model each get one line', async () => {
  const gone = await startApi();
  await gone.close();
  for (const [change, args, message, exitCode = 3] of [
    [{ BRIDLE_URL: gone.url }, ['Hi'], /Cannot reach Bridle at .*BRIDLE_URL/],
    [{ BRIDLE_API_KEY: '' }, [], /no key.*BRIDLE_API_KEY/],
    [{ BRIDLE_API_KEY: 'brk_wrong' }, [], /does not know this key.*BRIDLE_API_KEY/],
    [{ BRIDLE_API_KEY: (await bridle.account()).key }, [], /no model.*Providers/, 1],
  ]) {
    const { code, stdout, stderr } = await chatPiped({ ...env, ...change }, args);
    expect([code, stdout, stderr.trim().split('\n')]).toEqual([exitCode, '', [expect.stringMatching(message)]]);
  }
});

test('piped lines are messages, and every proposal is declined', async () => {
  const api = await startApi();
  const provider = await play({ calls: [post(api.url)] });
  const { code, stdout } = await chatPiped(env, [], 'Send it\r\ny\n');
  expect([code, api.requests, stdout.includes('\x1b')]).toEqual([0, [], false]);
  expect(lastMessages(provider)).toEqual(['Send it', expect.stringContaining('no terminal to ask on'), 'y']);
});

test('it shows the whole request, sends just that after a yes, and prints nothing twice', async () => {
  const api = await startApi((_request, response) => response.end('A page'));
  const body = { note: `${'long '.repeat(2000)}\u202eend\x9b` };
  const invalid = [post(api.url, {}), { name: 'shell', arguments: {} }];
  const provider = await play(
    {
      text: 'Reading\x1b]52;c;x\x07',
      calls: [{ name: 'web_fetch', arguments: { url: `${api.url}/page` } }, ...invalid],
    },
    { text: 'Proposing', calls: [post(`${api.url}/a`, body), post(`${api.url}/b`), post(`${api.url}/c`)] },
  );
  const terminal = await chatOnTerminal(env);
  terminal.type('/tools\r');
  await terminal.see('web_fetch', 'Required: url', 'Confirmation: none');
  await terminal.see('api_call', 'Required: method, url, headers, params, body', 'Confirmation: required');
  terminal.type('Go\r');
  await terminal.see('Reading', '✓ web_fetch done', 'Proposing');
  const answers = { a: 'y\r', b: '\r', c: 'Wrong team\r' };
  for (let asked = 0; asked < 3; asked++) {
    await terminal.see(QUESTION);
    expect(api.requests).toHaveLength(1);
    terminal.type(answers[[...terminal.text().matchAll(/│ POST \S+\/(\w)\?/g)].at(-1)[1]]);
  }
  await terminal.see('✓ api_call done, status 200', 'The end\n> ');

  const [, sent, ...more] = api.requests;
  expect([sent.method, sent.headers['x-team'], JSON.parse(sent.body), more]).toEqual(['POST', 'blue', body, []]);
  const shown = terminal.text();
  expect(shown).toContain(`│ POST ${api.url}${sent.url}\n`);
  expect(shown).toContain('│ x-team: blue\n');
  expect(shown).toContain(`│ ${sent.body.replace('\u202e', '<U+202E>').replace('\x9b', '<U+009B>')}\n`);
  expect(shown).toMatch(/✗ api_call not made: .*needs a body/);
  expect(shown).toContain('✗ shell not made: There is no tool');
  for (const once of ['Reading', 'Proposing', '✓ web_fetch', 'The end']) expect(shown.split(once)).toHaveLength(2);
  for (const code of ['\x1b]', '\x07', '\x9b', '\u202e']) expect(terminal.raw()).not.toContain(code);
  expect(provider.requests[2].results.slice(-2)).toEqual([
    expect.stringContaining('declined'),
    expect.stringContaining('Wrong team'),
  ]);

  terminal.type('/new\rFresh\r\x04');
  expect((await terminal.ended).code).toBe(0);
  expect(provider.requests[3].body.messages.slice(1)).toEqual([{ role: 'user', content: 'Fresh' }]);
});

test('lines that are typed ahead or pasted never answer the question', async () => {
  const api = await startApi();
  const provider = await play({ calls: [post(api.url)] });
  const terminal = await chatOnTerminal(env);
  terminal.type('Go\ry\ry');
  await terminal.see(QUESTION);
  terminal.type('\x1b[200~y\r\x1b[201~');
  // Keys that arrive together with a paste count as pasted, so they are repeated until one shows.
  await eventually(() => terminal.type('n') && expect(terminal.text()).toMatch(/decline\] n/));
  terminal.type('\r');
  await terminal.see('✗ api_call not made', 'The end\n> y\n', 'The end\n> y');
  expect([api.requests, lastMessages(provider)]).toEqual([[], ['Go', expect.stringContaining('declined'), 'y']]);
});

test('pasted lines are one message', async () => {
  const provider = await play();
  const terminal = await chatOnTerminal(env);
  terminal.type('Explain: \x1b[200~one\rtwo\r\x1b[201~\r');
  await terminal.see('The end');
  expect(lastMessages(provider)).toEqual(['Explain: one\ntwo']);
});

test('Ctrl-C stops an answer and a question, leaving nothing waiting, and then leaves', async () => {
  const api = await startApi();
  await play({ text: 'So far', interrupt: 'hang' }, { calls: [post(api.url)] });
  const terminal = await chatOnTerminal(env);
  for (const sign of ['So far', QUESTION]) {
    terminal.type('Go\r');
    await terminal.see(sign);
    terminal.type('\x03');
    await terminal.see('Stopped.\n> ');
    expect((await lastRun()).status).toBe('cancelled');
  }
  expect([api.requests, (await user.ok('GET', '/api/approvals')).items]).toEqual([[], []]);
  terminal.type('Half a line\x03Again\r');
  await terminal.see('The end\n> ');
  expect((await user.read((await lastRun()).id)).input.message).toBe('Again');
  terminal.type('\x03');
  expect((await terminal.ended).code).toBe(0);
});

test('a write with no reply is sent again only when the person says so', async () => {
  const api = await startApi((_request, response) => response.destroy());
  await play({ calls: [post(api.url)] });
  const terminal = await chatOnTerminal(env);
  terminal.type('Go\r');
  for (const [question, answer, sent] of [
    [QUESTION, 'yes\r', 0],
    ['[F]ail? ', 'r\r', 1],
    ['[F]ail? ', '\r', 2],
  ]) {
    await terminal.see(question);
    expect(api.requests).toHaveLength(sent);
    terminal.type(answer);
  }
  await terminal.see('✗ api_call failed: No reply came', 'The end');
  expect(api.requests).toHaveLength(2);
});

test.each([
  ['d', 'cancelled', 1],
  ['r', 'succeeded', 2],
])('a write that Ctrl-C cuts off waits, and is asked about before the next message: %s', async (key, status, sent) => {
  const api = await startApi((_request, response) => api.requests.length > 1 && response.end('{}'));
  await play({ calls: [post(api.url)] }, ...(key === 'r' ? [{ text: 'Sent' }] : []));
  const terminal = await chatOnTerminal(env);
  terminal.type('Go\r');
  await terminal.see(QUESTION);
  terminal.type('y\r');
  await eventually(() => expect(api.requests).toHaveLength(1));
  terminal.type('\x03');
  await terminal.see('may have taken effect', 'Stopped.\n> ');
  const { id } = await lastRun();
  expect(await user.approvals(id)).toMatchObject([{ kind: 'unknown_outcome' }]);
  terminal.type('Next\r');
  await terminal.see('[F]ail? ');
  terminal.type(`${key}\r`);
  await terminal.see('The end\n> ');
  expect([(await user.read(id)).status, api.requests.length]).toEqual([status, sent]);
  expect((await user.read((await lastRun()).id)).input.message).toBe('Next');
});

test('closing the terminal while it asks leaves nothing waiting', async () => {
  const api = await startApi();
  await play({ calls: [post(api.url)] });
  const terminal = await chatOnTerminal(env);
  terminal.type('Go\r');
  await terminal.see(QUESTION);
  terminal.hangUp();
  await user.until((await lastRun()).id, 'cancelled');
  expect(api.requests).toEqual([]);
});
