import { afterEach, expect, test, vi } from 'vitest';
import { eventually } from '../testing/api-user.ts';
import { oneStep, set } from '../testing/flows.ts';
import { onPostgres, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
afterEach(() => void vi.useRealTimers());

const report = (user, state = 'here', tab = 'one', slug = 'shared') =>
  user.ok('POST', `/api/flows/${slug}/presence`, { tab, state });

/** On PostgreSQL, the two call different servers. */
async function team() {
  const owner = await bridle.account();
  const member = await bridle.member(owner, owner.workspace, 'viewer');
  const viewer = onPostgres ? { ...member, ...(await bridle.addServer()).as(member) } : member;
  await owner.ok('PUT', '/api/flows/shared', oneStep(set(1)));
  const expectOthers = (others) => eventually(async () => expect((await report(owner)).others).toEqual(others));
  return { owner, viewer, expectOthers };
}

test('a person is there once, until their last tab closes, falls silent, or they are removed', async () => {
  const { owner, viewer, expectOthers } = await team();
  const seen = (away) => [{ email: viewer.email, away }];
  await owner.ok('PUT', '/api/flows/another', oneStep(set(1)));
  await report(viewer, 'here', 'one', 'another');
  await report(owner, 'here', 'two');
  await expectOthers([]);

  await report(viewer, 'away');
  await expectOthers(seen(true));
  await report(viewer, 'here', 'two');
  await expectOthers(seen(false));
  await report(viewer, 'gone', 'two');
  await expectOthers(seen(true));
  await report(viewer, 'gone');
  // A report that was under way when its tab closed.
  await report(viewer, 'away');
  await expectOthers([]);

  await report(viewer, 'here', 'three');
  await expectOthers(seen(false));
  vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true, now: Date.now() + 16_000 });
  expect((await report(owner)).others).toEqual([]);
  vi.useRealTimers();

  await report(viewer, 'away', 'four');
  await report(viewer, 'gone', 'three');
  await expectOthers(seen(true));
  await owner.ok('DELETE', `/api/workspaces/${owner.workspace}/members/${viewer.email}`);
  expect((await report(owner)).others).toEqual([]);
  expect((await viewer.request('POST', '/api/flows/shared/presence', { tab: 'x', state: 'here' })).status).toBe(401);
});

test('a report tells of a save, a publishing, a rollback and a deletion', async () => {
  const { owner, viewer } = await team();
  expect(await report(viewer)).toMatchObject({ revision: 1, liveVersion: null });
  for (const value of [2, 3]) await owner.publish(oneStep(set(value)), 'shared');
  await owner.ok('POST', '/api/flows/shared/rollback', { version: 1 });
  expect(await report(viewer)).toMatchObject({ revision: 3, liveVersion: 1, latestVersion: 2 });
  await owner.ok('DELETE', '/api/flows/shared');
  expect((await viewer.request('POST', '/api/flows/shared/presence', { tab: 'x', state: 'here' })).status).toBe(404);
});
