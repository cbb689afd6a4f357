import type { FlowNode, RunState } from '@bridle/flow';
import type { ReactNode } from 'react';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { useModule } from '../../../ui/use-module.ts';
import { useDraftState } from '../../flow/draft/draft-context.tsx';

function LoadedPanel(props: { node: FlowNode; run?: RunState }): ReactNode {
  const panel = useModule('node panel', () => import('./open-panel.tsx'));
  return (
    <div className="grid w-panel shrink-0 grid-cols-1 grid-rows-1 border-l bg-surface">
      <QueryBoundary query={panel}>{({ OpenPanel }) => <OpenPanel {...props} />}</QueryBoundary>
    </div>
  );
}

/** The settings and the last result of the node that is selected, if just one is. */
export function NodePanel({ run }: { run?: RunState }): ReactNode {
  const node = useDraftState(({ flow, selection }) =>
    selection.size === 1 ? flow.nodes.find(({ id }) => selection.has(id)) : undefined,
  );
  return node && <LoadedPanel node={node} run={run} />;
}
