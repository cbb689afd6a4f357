import { useReactFlow } from '@xyflow/react';
import { X } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { IconButton } from '../../ui/icon-button.tsx';
import { fitting, isWindowWide } from '../designer/board/fitting.ts';
import { useChecked, useDraft, useDraftState } from '../flow/draft/draft-context.tsx';
import { partsOnPath } from './finding-path.ts';
import { FindingRow } from './finding-row.tsx';
import { ownNode } from './severity.ts';

const besideCard = { ...fitting, padding: { ...fitting.padding, right: '384px' }, duration: 150 } as const;

/** The chosen finding, over the canvas. It marks its path there for as long as it is on show. */
export function ShownFinding(): ReactNode {
  const { store } = useDraft();
  const { graph } = useChecked();
  const { fitView } = useReactFlow();
  const finding = useDraftState(({ findings, shownFinding }) =>
    findings?.find(({ fingerprint }) => fingerprint === shownFinding),
  );
  const hide = (): void => store.setState({ shownFinding: undefined });

  useEffect(() => {
    store.setState(finding ? { findingPath: partsOnPath(graph, finding.nodes) } : { shownFinding: undefined });
    return () => store.setState({ findingPath: undefined });
  }, [store, graph, finding]);

  const bringIntoView = useEffectEvent(() =>
    fitView({
      ...(isWindowWide() ? besideCard : fitting),
      nodes: finding?.nodes.map((step) => ({ id: ownNode(step) })),
    }),
  );
  const fingerprint = finding?.fingerprint;
  useEffect(() => {
    if (fingerprint) void bringIntoView();
  }, [fingerprint]);

  if (!finding) return null;
  return (
    <section
      aria-label="Finding on show"
      className="floating absolute top-14 right-4 z-10 w-84 max-w-[calc(100%-2rem)] p-1"
    >
      <IconButton icon={X} size="sm" label="Hide the finding" className="absolute top-1.5 right-1.5" onClick={hide} />
      <FindingRow finding={finding} />
    </section>
  );
}
