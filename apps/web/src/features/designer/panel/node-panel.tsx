import type { RunState } from '@bridle/flow';
import { type ReactNode, Suspense } from 'react';
import { lazyPart } from '../../../ui/lazy-part.tsx';
import { Loading } from '../../../ui/loading.tsx';
import { useDraftState } from '../../flow/draft/draft-context.tsx';

const OpenPanel = lazyPart(() => import('./open-panel.tsx'), 'OpenPanel');

/** The settings and the last result of the node that is selected, if just one is. */
export function NodePanel({ run }: { run?: RunState }): ReactNode {
  const node = useDraftState(({ flow, selection }) =>
    selection.size === 1 ? flow.nodes.find(({ id }) => selection.has(id)) : undefined,
  );
  if (!node) return null;
  return (
    <div className="grid w-panel shrink-0 grid-cols-1 grid-rows-1 border-l bg-surface">
      <Suspense fallback={<Loading />}>
        <OpenPanel node={node} run={run} />
      </Suspense>
    </div>
  );
}
