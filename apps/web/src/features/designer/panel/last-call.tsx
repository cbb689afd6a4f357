import type { FlowNode, RunState, Step } from '@bridle/flow';
import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState } from '../../../ui/empty-state.tsx';
import { StepDetail } from '../../runs/step-detail.tsx';

/** A node's latest step. Of its many in a loop, the first that failed counts before that. */
export function lastStepOf(run: RunState | undefined, id: string): Step | undefined {
  const steps = [...(run?.steps.values() ?? [])].filter(({ node, type }) => node === id && type !== 'model');
  const ran = steps.filter(({ status }) => status !== 'skipped');
  return ran.find(({ pass, status }) => pass !== undefined && status === 'failed') ?? ran.at(-1) ?? steps.at(-1);
}

/** What a node last did in the test run on show. */
export function LastCall({ node, run }: { node: FlowNode; run?: RunState }): ReactNode {
  const step = lastStepOf(run, node.id);
  if (run && step) {
    return (
      <>
        {step.pass !== undefined && (
          <p className="px-4 pt-3 text-sm text-text-3">
            The pass with index {step.pass}. The inspector has every pass.
          </p>
        )}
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
