import { connectionFault } from '@bridle/flow';
import { type ConnectionLineComponentProps, EdgeLabelRenderer, useReactFlow } from '@xyflow/react';
import { type ReactNode, useMemo } from 'react';
import { routeOf } from '../../canvas/wire-path.tsx';
import { useDraft } from '../../flow/draft/draft-context.tsx';
import { intendedEdge, wireTargetAt } from './wiring.ts';

/** The wire under the pointer. Over a node, it says what dropping it would do, or why that is refused. */
export function PulledWire({
  fromHandle,
  fromX,
  fromY,
  fromPosition,
  toX,
  toY,
  toPosition,
  toNode,
  toHandle,
}: ConnectionLineComponentProps): ReactNode {
  const { flow } = useDraft();
  const { flowToScreenPosition } = useReactFlow();
  const { nodeId, id, type } = fromHandle;
  const under = toNode?.id ?? wireTargetAt(flow, fromHandle, flowToScreenPosition({ x: toX, y: toY }));
  const over = under === nodeId ? undefined : under;
  const port = toHandle?.type === 'source' ? toHandle.id : undefined;
  const fault = useMemo(
    () => over && connectionFault(flow, intendedEdge(flow, { nodeId, id, type }, over, port)),
    [flow, nodeId, id, type, over, port],
  );
  const [path] = routeOf({
    sourceX: fromX,
    sourceY: fromY,
    sourcePosition: fromPosition,
    targetX: toX,
    targetY: toY,
    targetPosition: toPosition,
  });
  return (
    <>
      <path
        d={path}
        fill="none"
        strokeWidth={1.5}
        strokeDasharray={over ? undefined : 5}
        className={fault ? 'stroke-failed' : 'stroke-accent'}
      />
      {over && (
        <EdgeLabelRenderer>
          <p
            style={{ translate: `${toX + 14}px ${toY + 14}px` }}
            className={`floating absolute z-2000! w-max max-w-64 px-2 py-1 text-sm ${fault ? 'text-failed' : 'text-accent'}`}
          >
            {fault ?? `Connect to ${over}`}
          </p>
        </EdgeLabelRenderer>
      )}
    </>
  );
}
