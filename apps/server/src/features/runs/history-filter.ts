import type { RunStatus } from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';

type Filter = Parameters<WorkspaceData['runs']['count']>[0];

/** Reads the filters that the list of runs and its counts share, and gives the store's filter for a status. */
export async function historyFilter(
  { flows }: WorkspaceData,
  { flow, since, until, replays }: Partial<Record<'flow' | 'since' | 'until' | 'replays', string>>,
): Promise<(status: RunStatus | undefined) => Filter> {
  const flowId = flow ? (await flows.get(flow)).id : undefined;
  return (status) => ({
    flowId,
    status,
    since: since ? Date.parse(since) : undefined,
    until: until ? Date.parse(until) : undefined,
    // A replay that diverges is a test's result, not a failure to look into.
    replays: replays ? replays === 'true' : status !== 'failed',
  });
}
