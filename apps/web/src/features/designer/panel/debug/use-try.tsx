import type { FlowNode, RunState } from '@bridle/flow';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { toastFailure } from '../../../../ui/toast.tsx';
import { useChecked, useDraft } from '../../../flow/draft/draft-context.tsx';
import { startTest } from '../../test-run/start-test.ts';
import { TestRunDialog } from '../../test-run/test-run-dialog.tsx';
import { whyNotAlone } from './partial-run.ts';

/**
 * Runs a node on the last test run's values. If there are none, it asks before running what comes earlier. It asks too
 * for a node in a container, whose neighbours' calls would be real.
 */
export function useTry(
  node: FlowNode,
  run: RunState | undefined,
  runId: string | undefined,
): { start(): void; isPending: boolean; dialog: ReactNode } {
  const draft = useDraft();
  const { graph } = useChecked();
  const [isAsking, setAsking] = useState(false);
  const upTo = graph.outermostStepOf(node.id);
  const alone = useMutation({ mutationFn: () => startTest(draft, { upTo, reuse: runId }), onError: toastFailure });
  return {
    start: () => (upTo !== node.id || whyNotAlone(graph, upTo, run) ? setAsking(true) : alone.mutate()),
    isPending: alone.isPending,
    dialog: isAsking && <TestRunDialog upTo={upTo} onClose={() => setAsking(false)} />,
  };
}
