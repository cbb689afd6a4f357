import type { StaleCaller } from '@bridle/api';
import { BridleError, type FlowFile } from '@bridle/flow';
import type { StoredFlow, WorkspaceData } from '@bridle/store';
import { liveFileOf } from '../../platform/library/dependencies.ts';
import { reachedBy } from './live-change.ts';
import { staleNames } from './stale-names.ts';

/** Refuses a flow's next live file while a live flow that calls it uses a name that the file has lost. */
export async function assertCallersFit(data: WorkspaceData, stored: StoredFlow, file: FlowFile): Promise<void> {
  const reached = await reachedBy(data, { flow: { stored, file, isNew: false } });
  const live = reached.length > 0 && (await liveFileOf(data, stored));
  if (!live) return;
  const before = new Map(reached.map((caller) => [caller.slug, caller.file])).set(stored.slug, live);
  const after = new Map(before).set(stored.slug, file);
  const callers = reached.flatMap((caller): StaleCaller | [] => {
    const uses = staleNames(caller.file, before, after);
    return uses.length > 0 ? { slug: caller.slug, name: caller.file.name, uses } : [];
  });
  if (callers.length === 0) return;
  const list = callers.map(({ slug, uses }) => `"${slug}" ${uses.join(' and ')}`).join('; ');
  throw new BridleError(
    'stale_callers',
    `Live flows that call this one use names that this version lacks: ${list}. To go on anyway, send skipCallers.`,
    { data: { callers } },
  );
}
