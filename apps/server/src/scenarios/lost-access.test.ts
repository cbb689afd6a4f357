import { once } from 'node:events';
import { request } from 'node:http';
import { expect, test } from 'vitest';
import { eventually } from '../testing/api-user.ts';
import { get, oneStep, set } from '../testing/flows.ts';
import { connectModel, json, onPostgres, startApi, startBridle } from '../testing/harness.ts';
import { visitorOf, withWebsite } from '../testing/site-visitor.ts';
import { memberPath, sessionOf } from '../testing/teams.ts';

const bridle = await startBridle();
// On PostgreSQL, the change is made through another server than the one that has the requests.
const elsewhere = onPostgres ? (await bridle.addServer()).as : (user) => user;
const STREAM = { accept: 'text/event-stream' };

/** A flow whose runs stay under way until `release`. */
async function heldFlow() {
  const owner = await bridle.account();
  const held = [];
  const api = await startApi((_request, response) => held.push(response));
  return {
    owner,
    slug: await owner.publish(withWebsite(oneStep(get(api.url)))),
    reached: (count) => eventually(() => expect(held).toHaveLength(count)),
    release: () => held.forEach((response) => void json(response, { word: 'later' })),
  };
}

/** All that a caller gets, also of a stream that is cut. */
async function received(sent) {
  const response = await sent;
  const chunks = [];
  await response.body.pipeTo(new WritableStream({ write: (chunk) => void chunks.push(chunk) })).catch(() => undefined);
  return { status: response.status, text: Buffer.concat(chunks).toString() };
}

async function revokeKey(owner, bo) {
  const { items } = await owner.ok('GET', '/api/keys');
  await owner.ok('DELETE', `/api/keys/${items.find(({ user }) => user === bo.email).id}`);
}

async function disable(owner, bo) {
  const { items } = await owner.ok('GET', '/api/accounts');
  await owner.ok('PATCH', `/api/accounts/${items.find(({ email }) => email === bo.email).id}`, { disabled: true });
}

test.each([
  ['removed', 401, (owner, bo) => owner.ok('DELETE', memberPath(bo))],
  ['demoted', 403, (owner, bo) => owner.ok('PUT', memberPath(bo), { role: 'approver' })],
  ['left without the key', 401, revokeKey],
  ['disabled', 401, disable],
])('streams and waits end for someone who is %s, and their runs go on', async (_how, status, lose) => {
  const { owner, slug, reached, release } = await heldFlow();
  const bo = await bridle.member(owner, owner.workspace, 'editor');
  const { run } = await owner.call(slug, {}, { prefer: 'respond-async' });
  const visitor = await visitorOf(bridle, bo, slug);
  const page = bridle.withKey(visitor.token);
  const completion = { model: slug, messages: [{ role: 'user', content: 'Hi' }] };
  const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: slug, arguments: {} } };
  const watching = [
    await bo.send('GET', `/api/runs/${run}/events`),
    await owner.send('GET', `/api/runs/${run}/events`),
  ];
  const waits = [
    bo.send('POST', `/run/${slug}`, {}),
    bo.send('POST', '/v1/chat/completions', completion),
    page.send('POST', visitor.path, { message: 'Hi' }),
  ].map(received);
  const streams = [
    watching[0],
    bo.send('POST', `/run/${slug}`, {}, STREAM),
    bo.send('POST', '/v1/chat/completions', { ...completion, stream: true }),
    bo.send('POST', '/mcp', call, { accept: 'application/json, text/event-stream' }),
    page.send('POST', visitor.path, { message: 'Hi' }, STREAM),
  ].map((sent) => received(sent).catch(() => ({ text: '' })));
  await reached(8);

  await lose(elsewhere(owner), bo);
  release();
  expect((await Promise.all(waits)).map((answer) => answer.status)).toEqual([status, status, 401]);
  for (const { text } of await Promise.all(streams)) expect(text).not.toMatch(/later|answered/);
  expect((await visitor.say()).status).toBe(401);
  expect((await received(watching[1])).text).toContain('later');
  await eventually(async () => expect((await owner.ok('GET', '/api/runs?status=succeeded')).items).toHaveLength(8));
});

test('a session keeps the streams that its new role allows, and its chat turn stops', async () => {
  const { owner, slug, reached, release } = await heldFlow();
  const provider = await connectModel(owner, () => new Promise(() => {}));
  const bo = await bridle.member(owner, owner.workspace, 'editor');
  const session = await sessionOf(bridle, bo);
  const { run } = await owner.call(slug, {}, { prefer: 'respond-async' });
  const { id } = await bo.ok('POST', '/api/conversations', { model: 'fake/any' });
  const watching = await bridle.withKey().send('GET', `/api/runs/${run}/events`, undefined, session);
  const turn = await bridle.withKey().send('POST', `/api/conversations/${id}/messages`, { text: 'Hi' }, session);
  await reached(1);
  await eventually(() => expect(provider.requests).toHaveLength(1));

  await elsewhere(owner).ok('PUT', memberPath(bo), { role: 'viewer' });
  await bo.until(turn.headers.get('bridle-run'), 'cancelled');
  release();
  expect((await received(watching)).text).toContain('later');
});

test('a call whose body was held back until its key was revoked starts nothing', async () => {
  const owner = await bridle.account();
  const slug = await owner.publish(oneStep(set(1)));
  const { id, key } = await owner.ok('POST', '/api/keys', { name: 'Shop', flow: slug });
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json', 'content-length': 2 };
  const sent = request(`${bridle.server.url}/run/${slug}`, { method: 'POST', headers });
  sent.write('{');
  await eventually(async () => {
    const { items } = await owner.ok('GET', '/api/keys');
    expect(items.find((each) => each.id === id).lastUsedAt).not.toBeNull();
  });
  await elsewhere(owner).ok('DELETE', `/api/keys/${id}`);
  expect((await once(sent.end('}'), 'response'))[0].resume().statusCode).toBe(401);
  const { run } = await owner.call(slug);
  expect((await owner.ok('GET', '/api/runs')).items).toMatchObject([{ id: run }]);
});
