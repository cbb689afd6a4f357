import type { StaleCaller } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';
import { liveFileOf } from '../../platform/library/dependencies.ts';
import { type NextFile, reachedBy } from './live-change.ts';
import { staleNames } from './stale-names.ts';

/** The other live flows that use a name which these flows' next files have lost. */
export async function staleCallers(data: WorkspaceData, flows: readonly NextFile[]): Promise<StaleCaller[]> {
  const reached = await reachedBy(data, { flows });
  const before = new Map(reached.map((caller) => [caller.slug, caller.file]));
  const after = new Map(before);
  for (const { slug, stored, file } of reached.length > 0 ? flows : []) {
    const live = await liveFileOf(data, stored);
    if (live) before.set(slug, live);
    after.set(slug, file);
  }
  return reached.flatMap((caller): StaleCaller | [] => {
    const uses = staleNames(caller.file, before, after);
    return uses.length > 0 ? { slug: caller.slug, name: caller.file.name, uses } : [];
  });
}

export async function assertCallersFit(data: WorkspaceData, flows: readonly NextFile[]): Promise<void> {
  const callers = await staleCallers(data, flows);
  if (callers.length === 0) return;
  const list = callers.map(({ slug, uses }) => `"${slug}" ${uses.join(' and ')}`).join('; ');
  throw new BridleError(
    'stale_callers',
    `Live flows that call this one use names that this version lacks: ${list}. To go on anyway, send skipCallers.`,
    { data: { callers } },
  );
}
