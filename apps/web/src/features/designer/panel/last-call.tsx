import type { FlowNode, RunState } from '@bridle/flow';
import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState } from '../../../ui/empty-state.tsx';
import { useChecked } from '../../flow/draft/draft-context.tsx';
import { SideBySideButton } from '../../runs/data/side-by-side-button.tsx';
import { StepDetail } from '../../runs/step-detail.tsx';
import { lastStepOf } from '../test-run/step-groups.ts';

/** What a node last did in the test run on show. */
export function LastCall({ node, run }: { node: FlowNode; run?: RunState }): ReactNode {
  const { graph } = useChecked();
  const step = lastStepOf(run, node.id);
  if (run && step) {
    return (
      <>
        {step.pass !== undefined && (
          <p className="px-4 pt-3 text-sm text-text-3">
            The pass with index {step.pass}. The inspector has every pass.
          </p>
        )}
        <SideBySideButton run={run} step={step} nodes={graph.nodes} />
        <StepDetail run={run} step={step} node={node} />
      </>
    );
  }
  return (
    <EmptyState icon={Play} title={run ? 'Not reached' : 'No test run yet'}>
      {run
        ? 'The test run has not used this node.'
        : 'Start a test run to see what this node is given, and what it returns.'}
    </EmptyState>
  );
}
