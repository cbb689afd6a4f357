import type { FlowFile } from '@bridle/flow';
import type { ReactNode } from 'react';
import { ChangeList } from '../versions/change-list.tsx';
import { flowChanges } from '../versions/flow-changes.ts';

/** A comparison of versions leaves pins out, but they can clash. */
function withPinsAsSettings(flow: FlowFile): FlowFile {
  const nodes = flow.nodes.map(({ pinned, ...node }) =>
    pinned === undefined ? node : { ...node, config: { ...node.config, pinned } },
  );
  return { ...flow, nodes };
}

/** How the two ways to settle a clash differ. */
export function ClashDifference({ mine, theirs }: { mine: FlowFile; theirs: FlowFile }): ReactNode {
  return (
    <>
      <p className="text-sm text-text-2">
        From <del className="bg-failed-bg text-failed">theirs</del> to{' '}
        <ins className="bg-succeeded-bg text-succeeded">yours</ins>
      </p>
      <div className="rounded-control border *:last:border-b-0">
        <ChangeList changes={flowChanges(withPinsAsSettings(theirs), withPinsAsSettings(mine))} />
      </div>
    </>
  );
}
