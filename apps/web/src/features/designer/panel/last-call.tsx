import type { FlowNode, RunState } from '@bridle/flow';
import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState } from '../../../ui/empty-state.tsx';
import { StepDetail } from '../../runs/step-detail.tsx';

/** What a node last did in the test run on show. */
export function LastCall({ node, run }: { node: FlowNode; run?: RunState }): ReactNode {
  const step = [...(run?.steps.values() ?? [])].findLast((each) => each.node === node.id && each.type !== 'model');
  if (run && step) return <StepDetail run={run} step={step} node={node} />;
  return (
    <EmptyState icon={Play} title={run ? 'Not reached' : 'No test run yet'}>
      {run
        ? 'The test run has not used this node.'
        : 'Start a test run to see what this node is given, and what it returns.'}
    </EmptyState>
  );
}
