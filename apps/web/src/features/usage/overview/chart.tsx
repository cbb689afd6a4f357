import type { UsageFigures } from '@bridle/api';
import type { ReactNode } from 'react';
import { Bar, CartesianGrid, ComposedChart, Line, Tooltip, XAxis, YAxis } from 'recharts';
import { formatDuration } from '../../../format.ts';
import { formatMeasure, type Measure } from './measures.tsx';

/** An hour's or a day's figures. */
export type Point = UsageFigures & { when: string };

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
const axis = { tickLine: false, axisLine: false, tick: { fill: 'var(--text-3)', fontSize: 11 } };

function Reading({ point, measure }: { point: Point | undefined; measure: Measure }): ReactNode {
  return (
    <p role="status" className="floating px-2 py-1 text-sm whitespace-nowrap empty:hidden">
      {point && (
        <>
          <span className="text-text-3">{point.when}</span>{' '}
          <span className="font-semibold tabular-nums">{formatMeasure(point, measure.name)}</span>
        </>
      )}
    </p>
  );
}

/** One measure over time: bars for what adds up, a line for the mean. The arrow keys read it out. */
export function Chart({ points, measure }: { points: Point[]; measure: Measure }): ReactNode {
  const { name, label } = measure;
  const colour = name === 'failures' ? 'var(--failed)' : 'var(--edge-taken)';
  const drawn = { dataKey: name, fill: colour, isAnimationActive: false };
  return (
    <ComposedChart
      responsive
      data={points}
      aria-label={`${label} over time`}
      margin={{ top: 8, right: 14, bottom: 0, left: 0 }}
      className="mt-2 h-36 w-full [&_:not(:focus-visible)]:outline-none"
    >
      <CartesianGrid vertical={false} stroke="var(--border)" />
      <XAxis {...axis} dataKey="when" scale="band" height={20} minTickGap={24} interval="equidistantPreserveEnd" />
      <YAxis
        {...axis}
        width="auto"
        tickCount={3}
        allowDecimals={false}
        tickFormatter={(value: number) => (name === 'meanMs' ? formatDuration(value) : compact.format(value))}
      />
      <Tooltip
        filterNull={false}
        isAnimationActive={false}
        cursor={{ stroke: 'var(--border-control)' }}
        content={({ payload }) => <Reading point={payload[0]?.payload} measure={measure} />}
      />
      {name === 'meanMs' ? (
        <Line {...drawn} stroke={colour} strokeWidth={1.5} dot={{ r: 1.5 }} activeDot={{ stroke: 'var(--surface)' }} />
      ) : (
        <Bar {...drawn} radius={[2, 2, 0, 0]} maxBarSize={32} />
      )}
    </ComposedChart>
  );
}
