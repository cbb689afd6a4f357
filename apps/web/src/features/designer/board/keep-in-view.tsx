import { useReactFlow, useViewportStore } from '@xyflow/react';
import { useEffect } from 'react';
import { cardMetrics } from '../../canvas/layout.ts';
import { useDraft, useDraftState } from '../../flow/draft/draft-context.tsx';

const MARGIN = 24;

/** How far a span must move to lie within the room. */
function shortfall(start: number, size: number, room: number): number {
  return start < 0 ? MARGIN - start : start + size > room ? room - MARGIN - start - size : 0;
}

/** Pans just enough to show the selected node, as when a problem leads to it or its panel opens over it. */
export function KeepInView(): null {
  const draft = useDraft();
  const selection = useDraftState((state) => state.selection);
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  const { getViewport, setViewport } = useReactFlow();
  useEffect(() => {
    const node = selection.size === 1 ? draft.flow.nodes.find(({ id }) => selection.has(id)) : undefined;
    if (!node?.position || width === 0) return;
    const { x, y, zoom } = getViewport();
    const right = shortfall(x + node.position.x * zoom, cardMetrics.width * zoom, width);
    const down = shortfall(y + node.position.y * zoom, cardMetrics.heightOf(node) * zoom, height);
    if (right || down) void setViewport({ x: x + right, y: y + down, zoom }, { duration: 150, interpolate: 'linear' });
  }, [draft, selection, width, height, getViewport, setViewport]);
  return null;
}
