import { hash } from 'node:crypto';
import { BridleError } from '@bridle/flow';
import { type PackageSet, pythonPlatform } from '@bridle/sandbox';
import type { PackagePart, StoredPackage } from '@bridle/store';
import { defineService, type Services } from '../../platform/services.ts';

/** Packages change one request at a time. This takes long, so it is not the lock of live flows. */
export function withPackagesLock<Result>(
  { cluster }: Services,
  owner: string,
  work: () => Promise<Result>,
): Promise<Result> {
  return cluster.exclusively(`packages/${owner}`, work);
}

async function readPart(
  { store }: Services,
  owner: string,
  stored: StoredPackage,
  part: PackagePart,
): Promise<Uint8Array> {
  const bytes = await store.of(owner).pythonPackages.read(stored.sha256, part);
  if (bytes) return bytes;
  throw new BridleError('python_busy', `${stored.name} has just been changed. Try again.`, { retryAfter: 1 });
}

const isOutdated = ({ compiledFor }: StoredPackage): boolean => compiledFor !== pythonPlatform.python_version;

/** Bytecode is for one version of Python, so a release that brings another compiles the stored wheels again. */
function recompile(services: Services, owner: string): Promise<void> {
  const { store, sandbox } = services;
  return withPackagesLock(services, owner, async () => {
    for (const stored of (await store.of(owner).pythonPackages.list()).filter(isOutdated)) {
      const { archive, bytes } = await sandbox.compileWheel(await readPart(services, owner, stored, 'wheel'), owner);
      const compiled = { ...stored, bytes, compiledFor: pythonPlatform.python_version };
      await store.transaction((within) => within.of(owner).pythonPackages.put(compiled, { archive }));
    }
  });
}

/** Gives a workspace's packages as the sandbox takes them. */
export const packageSets = defineService((services) => {
  const cache = services.caches.create<PackageSet>({ max: 1000 });
  return (owner: string): Promise<PackageSet> =>
    cache.get(owner, async (dependOn) => {
      dependOn(owner);
      const all = await services.store.of(owner).pythonPackages.list();
      if (all.some(isOutdated)) await recompile(services, owner);
      return {
        key: hash('sha256', JSON.stringify([owner, all.map(({ sha256 }) => sha256)])),
        modules: new Set(all.flatMap(({ modules }) => modules)),
        read: () => Array.fromAsync(all, (stored) => readPart(services, owner, stored, 'archive')),
      };
    });
});
