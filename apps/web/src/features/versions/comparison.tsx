import { type FlowFile, flowChanges } from '@bridle/flow';
import { type ReactNode, useMemo, useState } from 'react';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { FlowPreview } from '../canvas/flow-preview.tsx';
import { edgeKey } from '../canvas/wires.ts';
import { ChangeList } from './change-list.tsx';
import { editionName, useEdition } from './edition.ts';

function Drawn({ before, after, title }: { before: FlowFile; after: FlowFile; title: string }): ReactNode {
  const [selected, setSelected] = useState<string>();
  const changes = useMemo(() => flowChanges(before, after), [before, after]);
  const marks = useMemo(
    () => ({
      nodes: new Map(changes.nodes.map(({ node, change }) => [node.id, change])),
      edges: new Map(changes.edges.map(({ edge, change }) => [edgeKey(edge), change])),
    }),
    [changes],
  );
  return (
    <div className="flex min-h-0 flex-1 max-xl:flex-col">
      <div className="relative flex min-h-64 min-w-0 flex-1 flex-col">
        <FlowPreview flow={changes.merged} changes={marks} selected={selected} onSelect={setSelected} />
      </div>
      <aside
        aria-label="Changes"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        className="overflow-auto bg-surface -outline-offset-2 max-xl:border-t md:max-xl:flex-1 xl:w-panel xl:shrink-0 xl:border-l"
      >
        <h2 className="border-b px-4 py-2.5 font-semibold">{title}</h2>
        <ChangeList changes={changes} selected={selected} />
      </aside>
    </div>
  );
}

/** What changed from the older of two editions to the newer, on the canvas and in words. */
export function Comparison({ editions }: { editions: [number, number] }): ReactNode {
  const [older, newer] = [Math.min(...editions), Math.max(...editions)];
  const [earlier, later] = [useEdition(older), useEdition(newer)];
  const title = `Changes from ${editionName(older)} to ${editionName(newer)}`;
  return (
    <QueryBoundary query={earlier}>
      {(before) => (
        <QueryBoundary query={later}>{(after) => <Drawn before={before} after={after} title={title} />}</QueryBoundary>
      )}
    </QueryBoundary>
  );
}
