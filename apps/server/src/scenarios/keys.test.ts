import { afterEach, expect, test, vi } from 'vitest';
import { oneStep, set } from '../testing/flows.ts';
import { startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const user = await bridle.account();
const create = (body, by = user) => by.request('POST', '/api/keys', { name: 'Site', ...body });
const listed = async (id, query = '') => (await user.ok('GET', `/api/keys${query}`)).items.find((key) => key.id === id);
const inMinutes = (minutes) => new Date(Date.now() + minutes * 60_000).toISOString();
afterEach(() => vi.useRealTimers());

test('a key runs its chosen flows alone, loses each that is deleted, and goes with the last', async () => {
  for (const slug of ['a', 'b', 'c']) await user.publish(oneStep(set(slug)), slug);
  const { id, key, flows } = (await create({ flows: ['b', 'a', 'b'] })).body;
  const statuses = () =>
    Array.fromAsync(['a', 'b', 'c'], async (slug) => (await bridle.withKey(key).call(slug)).status);
  expect([flows, await statuses()]).toEqual([
    ['a', 'b'],
    [200, 200, 403],
  ]);
  expect([(await listed(id, '?flow=b')).flows, await listed(id, '?flow=c')]).toEqual([['a', 'b'], undefined]);

  await user.ok('DELETE', '/api/flows/a');
  await user.publish(oneStep(set('another')), 'a');
  expect([(await listed(id)).flows, await statuses()]).toEqual([['b'], [403, 200, 403]]);
  await user.ok('DELETE', '/api/flows/b');
  expect([await listed(id), await statuses()]).toEqual([undefined, [401, 401, 401]]);
});

test('no list of flows that is wrong gives a full key', async () => {
  const bodies = [{ flows: [] }, { flows: null }, { flows: ['unknown'] }, { flows: [''] }, { flow: '' }];
  expect(await Array.fromAsync(bodies, async (body) => (await create(body)).status)).toEqual([422, 422, 404, 404, 404]);
});

test('a key that is in the cache still expires, and makes none that outlasts it', async () => {
  const expiresAt = inMinutes(10);
  const { id, key } = (await create({ expiresAt })).body;
  const holder = bridle.withKey(key);
  expect((await create({}, holder)).body.expiresAt).toBe(expiresAt);
  expect((await create({ expiresAt: inMinutes(11) }, holder)).body.detail).toMatch(/lasts longer/);
  expect((await create({ expiresAt: inMinutes(-1) })).body.detail).toMatch(/has passed/);

  vi.setSystemTime(Date.parse(expiresAt) - 1);
  await holder.ok('GET', '/api/flows');
  vi.setSystemTime(expiresAt);
  const refused = await holder.request('GET', '/api/flows');
  expect([refused.status, refused.body.detail]).toEqual([401, expect.stringContaining(`expired at ${expiresAt}`)]);
  expect(Date.parse((await listed(id)).lastUsedAt)).toBe(Date.parse(expiresAt) - 1);
});

test('a use writes nothing, and the last is known after a restart', async () => {
  const { id, key } = (await create({})).body;
  expect((await listed(id)).lastUsedAt).toBeNull();
  const at = inMinutes(5);
  vi.setSystemTime(at);
  await bridle.withKey(key).ok('GET', '/api/secrets');
  vi.useRealTimers();
  const stored = (database) => database.selectFrom('api_keys').select('last_used_at').where('id', '=', id).execute();
  expect(await bridle.withDatabase(stored)).toEqual([{ last_used_at: null }]);
  await bridle.restart();
  expect((await listed(id)).lastUsedAt).toBe(at);
});
