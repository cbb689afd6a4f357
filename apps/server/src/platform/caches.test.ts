import { SingleProcess } from '@bridle/engine';
import { expect, test } from 'vitest';
import { Caches } from './caches.ts';

function counted(options = {}) {
  const caches = new Caches(new SingleProcess());
  const cache = caches.create({ max: 10, ...options });
  let loads = 0;
  const read = (key, ...workspaces) =>
    cache.get(key, async (dependOn) => {
      for (const workspace of workspaces) dependOn(workspace);
      return ++loads;
    });
  return { caches, cache, read };
}

test('a change drops what depends on its workspace, and nothing of another', async () => {
  const { caches, read } = counted();
  const readAll = () =>
    Promise.all([read('own', 'a'), read('other', 'b'), read('borrowed', 'b', 'a'), read('unknown')]);
  expect(await readAll()).toEqual([1, 2, 3, 4]);
  await caches.clear('a');
  expect(await readAll()).toEqual([5, 2, 6, 7]);
});

test('a look-up that began before a change is not kept, though it names the workspace only later', async () => {
  const { caches, cache, read } = counted();
  const found = Promise.withResolvers();
  const early = cache.get('key', async (dependOn) => {
    dependOn('b');
    await found.promise;
    dependOn('a');
    return 'stale';
  });
  await caches.clear('a');
  found.resolve();
  await early;
  expect(await read('key', 'a')).toBe(1);
});

test('frozen definitions go only with an erasure', async () => {
  const { caches, read } = counted({ frozen: true });
  await read('key', 'a');
  await caches.clear('a');
  expect(await read('key', 'a')).toBe(1);
  await caches.clear('a', { frozen: true });
  expect(await read('key', 'a')).toBe(2);
});

test('failures and misses are asked again', async () => {
  const { cache, read } = counted();
  await cache.get('failed', () => Promise.reject(new Error('away'))).catch(() => {});
  await cache.get('missed', async () => undefined);
  expect([await read('failed'), await read('missed')]).toEqual([1, 2]);
});
