import type { RunStatus } from '@bridle/flow';
import type { Store } from '@bridle/store';

type OwnData = ReturnType<Store['of']>;
type Filter = Parameters<OwnData['runs']['count']>[0];

/** Reads the filters that the list of runs and its counts share, and gives the store's filter for a status. */
export async function historyFilter(
  { flows }: OwnData,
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
