import { type Graph, hasEnded, type RunState } from '@bridle/flow';

/** Why a step cannot be run alone: the server would run, for real, whatever the earlier run cannot supply. */
export function whyNotAlone(graph: Graph, id: string, run: RunState | undefined): string | undefined {
  if (!run) return 'It needs a test run to take the earlier values from.';
  if (!hasEnded(run.status)) return 'The last test run has not ended.';
  const lacking = [...graph.upstreamOf(id)].find((other) => {
    const { status, isHandled, isPinned } = run.steps.get(other) ?? {};
    if (graph.nodes.get(other)?.pinned !== undefined) return false;
    const wasPassedBy = status === 'skipped' && run.focus?.includes(other) !== false;
    return isPinned || !(status === 'succeeded' || isHandled || wasPassedBy);
  });
  return lacking && `The last test run has no value of its own for “${lacking}”. Run up to here first.`;
}
