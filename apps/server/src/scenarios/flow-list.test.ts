import * as fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { installFixture, serve } from '../testing/fixture/fixture.ts';
import { flowOf, oneStep, set, tool } from '../testing/flows.ts';
import { emptyAccount, startBridle } from '../testing/harness.ts';
import { python } from '../testing/own-tools.ts';

const bridle = await startBridle();
afterEach(() => void vi.useRealTimers());

const named = (name, description?) => ({ ...oneStep(set(1)), name, description });
const list = (user, query = {}) => user.ok('GET', `/api/flows?${new URLSearchParams(query)}`);
const slugs = async (user, query) => (await list(user, query)).items.map(({ slug }) => slug).sort();
const tag = (user, slug, body) => user.request('PATCH', `/api/flows/${slug}/tags`, body);

test('tags are no edit, are one whatever their case, and keep what another person adds meanwhile', async () => {
  const user = await emptyAccount(bridle, { admin: false });
  await user.publish(named('Refunds'), 'refunds');
  await user.ok('PUT', '/api/flows/other', named('Other'));
  const before = await user.ok('GET', '/api/flows/refunds');

  const added = await tag(user, 'refunds', { add: ['  Team   Billing ', 'team billing', 'Cafe\u0301', '100%'] });
  expect(added.body).toEqual({ tags: ['100%', 'café', 'team billing'] });
  await Promise.all(['a', 'b', 'c', 'café'].map((name) => tag(user, 'other', { add: [name] })));
  await tag(user, 'other', { remove: ['B', 'absent'] });
  expect(await user.ok('GET', '/api/flows/refunds')).toEqual({ ...before, changed: false });
  await user.ok('PUT', '/api/flows/other', named('Saved again'));
  expect((await list(user, { slug: 'other' })).items).toMatchObject([{ tags: ['a', 'c', 'café'] }]);
  expect((await user.ok('GET', '/api/flow-tags')).items).toContainEqual({ name: 'café', flows: 2 });
  expect((await user.ok('GET', '/api/audit')).items[0]).toMatchObject({ action: 'flow.tagged', detail: 'Removed b' });

  expect(await slugs(user, { tag: 'CAFÉ' })).toEqual(['other', 'refunds']);
  expect(await slugs(user, { tag: 'café, team billing' })).toEqual(['refunds']);
  for (const part of ['team', '1%', '_']) expect(await slugs(user, { tag: part })).toEqual([]);

  const twenty = Array.from({ length: 20 }, (_, index) => `t${index}`);
  for (const [add, cause] of [
    [[' '], 'empty'],
    [['a,b'], 'comma'],
    [['x'.repeat(41)], '40'],
    [twenty, 'at most 20'],
  ])
    expect(await tag(user, 'other', { add })).toMatchObject({ body: { detail: expect.stringContaining(cause) } });
  expect((await tag(user, 'other', { add: ['late'], flowId: before.id })).status).toBe(404);

  await user.ok('DELETE', '/api/flows/other');
  await user.ok('PUT', '/api/flows/other', named('Another'));
  expect((await user.ok('GET', '/api/flow-tags')).items.map(({ flows }) => flows)).toEqual([1, 1, 1]);
});

test('a search finds words in any order, case or accent, and takes signs as they are', async () => {
  const user = await emptyAccount(bridle);
  await user.publish(named('Überweisung prüfen', 'For 50% off'), 'pay_out');
  await user.ok('PUT', '/api/flows/orders', named('Заказы ΟΔΟΣ', '注文の確認'));
  await tag(user, 'orders', { add: ['Société'] });
  const found = { 'PRUFEN über': ['pay_out'], '%': ['pay_out'], _: ['pay_out'], 'заказ οδοσ': ['orders'] };
  const more = { 確認: ['orders'], 'societe ORDERS': ['orders'], 'off societe': [], '\\': [], ',': [], 'off\0x': [] };
  for (const [q, expected] of Object.entries({ ...found, ...more, ' ': ['orders', 'pay_out'] }))
    expect(await slugs(user, { q }), q).toEqual(expected);
  expect(await slugs(user, { live: true })).toEqual(['pay_out']);
  expect(await slugs(user, { live: false })).toEqual(['orders']);
  expect(await slugs(await emptyAccount(bridle), { slug: 'orders' })).toEqual([]);
});

test('pages add up to the whole list, also among flows saved in one millisecond', async () => {
  const user = await emptyAccount(bridle);
  vi.useFakeTimers({ toFake: ['Date'] });
  for (let index = 0; index < 12; index++) {
    vi.advanceTimersByTime(index % 4 === 0 ? 1 : 0);
    await user.ok('PUT', `/api/flows/f${index}`, named(index % 3 ? 'Plain' : 'Third'));
  }
  vi.useRealTimers();
  await user.run(named('Ran'));
  const pagesAddUp = fc.asyncProperty(
    fc.integer({ min: 1, max: 14 }),
    fc.constantFrom('', 'third'),
    async (limit, q) => {
      const whole = await list(user, { q });
      expect(whole).toMatchObject({ next: null, total: q ? 4 : 13 });
      const items = [];
      for (let cursor = ''; cursor !== null; ) {
        const page = await list(user, { q, limit, cursor });
        expect(page.total).toBe(whole.total);
        items.push(...page.items);
        cursor = page.next;
      }
      expect(items).toEqual(whole.items);
    },
  );
  await fc.assert(pagesAddUp, { seed: 36, numRuns: 12 });
  expect((await list(user, { limit: 1 })).items[0].lastRun).toMatchObject({ status: 'succeeded' });
  expect((await user.request('GET', '/api/flows?cursor=x')).body.detail).toContain('cursor');
});

test('the list names who edited and who published, whichever way they did, and after they have left', async () => {
  const owner = await emptyAccount(bridle);
  const editor = await bridle.member(owner, owner.workspace, 'editor');
  const listed = async () => (await list(owner, { slug: 'shared' })).items[0];
  await owner.ok('PUT', '/api/tools/word', python('one'));
  const flow = flowOf({ step: tool('word', {}) }, 'start>step');
  await editor.ok('PUT', '/api/flows/shared', flow);
  expect(await listed()).toMatchObject({ updatedBy: editor.email, publishedBy: null, publishedAt: null });
  await owner.ok('POST', '/api/flows/shared/publish', {});
  expect(await listed()).toMatchObject({ updatedBy: editor.email, publishedBy: owner.email });
  await owner.ok('PUT', '/api/flow-imports/shared', { ...flow, name: 'Imported' });
  expect(await listed()).toMatchObject({ updatedBy: owner.email, name: 'Imported' });
  await editor.ok('POST', '/api/tools/word/rename', { to: 'term' });
  await editor.ok('POST', '/api/flows/shared/publish', {});
  await owner.ok('DELETE', `/api/workspaces/${owner.workspace}/members/${editor.email}`);

  const [{ createdAt }] = (await owner.ok('GET', '/api/flows/shared/versions')).items;
  const people = { updatedBy: editor.email, publishedBy: editor.email, publishedAt: createdAt };
  expect(await listed()).toMatchObject(people);
  expect(await owner.ok('GET', '/api/flows/shared')).toMatchObject(people);
});

test('the flows of 0.1.0 are listed with all that their files say, and with their author', async () => {
  const { place, key, email } = await installFixture('0.1.0');
  const user = await serve(place, key);
  for (const item of (await list(user)).items) {
    const { flow } = await user.ok('GET', `/api/flows/${item.slug}`);
    const scripted = JSON.stringify(flow).includes('"model":"scripted/');
    expect(item).toMatchObject({ nodes: flow.nodes.length, description: flow.description ?? null, scripted });
    expect(item).toMatchObject({ tags: [], updatedBy: email, publishedBy: item.liveVersion ? email : null });
    expect(await slugs(user, { q: flow.name })).toContain(item.slug);
  }
  expect((await list(user, { slug: 'triggered' })).items[0].triggers).toContain('schedule');
});
