import { BaseEdge, type EdgeProps, getSmoothStepPath } from '@xyflow/react';
import type { ReactNode } from 'react';
import { formatCount, plural } from '../../format.ts';
import type { Wire } from './wires.ts';

const compact = new Intl.NumberFormat('en', { notation: 'compact' });

/** A wire's path, and the point halfway along it. */
export function routeOf(ends: Parameters<typeof getSmoothStepPath>[0]): ReturnType<typeof getSmoothStepPath> {
  // Wires to tools fan out just above them, however far below their agent they hang.
  const hangs = ends.sourcePosition === 'bottom' && ends.targetY - ends.sourceY > 64;
  // A step of a few pixels looks like a flaw.
  const targetY = Math.abs(ends.targetY - ends.sourceY) < 4 ? ends.sourceY : ends.targetY;
  return getSmoothStepPath({
    ...ends,
    targetY,
    borderRadius: 10,
    offset: 12,
    centerY: hangs ? ends.targetY - 32 : undefined,
  });
}

/** An edge: an arrow to the next step, or a dashed line to a tool. */
export function WirePath(props: EdgeProps<Wire>): ReactNode {
  const { data, selected, sourceX, sourceY, targetX, targetY } = props;
  const isStraight = Math.abs(targetY - sourceY) < 4;
  return (
    <g
      className="wire"
      data-state={data?.state}
      data-change={data?.change}
      data-attaches={data?.attaches}
      data-invalid={!!data?.fault}
      data-selected={selected}
    >
      <BaseEdge path={routeOf(props)[0]} />
      {!data?.attaches && <path d={`M${targetX} ${targetY}l-7 -4v8z`} fill="currentColor" />}
      {data?.items !== undefined && (
        <text
          className="wire-count"
          x={isStraight ? (sourceX + targetX) / 2 - 2 : targetX - 8}
          y={targetY - 6}
          textAnchor={isStraight ? 'middle' : 'end'}
        >
          <title>{plural(data.items, 'item')}</title>
          {data.items < 10_000 ? formatCount(data.items) : compact.format(data.items)}
        </text>
      )}
    </g>
  );
}
