import type { Spend } from '@bridle/flow';
import type { ReactNode } from 'react';
import { formatCount, plural } from '../../../format.ts';
import { units } from './typed-budget.ts';

function Limit({ unit, most, spent }: { unit: keyof Spend; most: number; spent?: number }): ReactNode {
  const limit = plural(most, unit.slice(0, -1));
  if (spent === undefined) return <p>{limit}</p>;
  const isUsedUp = spent >= most;
  return (
    <div className="grid max-w-60 gap-0.5">
      <p className="flex justify-between gap-2">
        {formatCount(spent)} of {limit}
        {isUsedUp && <span className="font-medium text-failed"> Used up</span>}
      </p>
      <div className="h-1 overflow-clip rounded-pill bg-surface-hover">
        <div
          className={`h-full ${isUsedUp ? 'bg-failed' : 'bg-edge-taken'}`}
          style={{ width: `${isUsedUp ? 100 : (100 * Math.max(spent, 0)) / most}%` }}
        />
      </div>
    </div>
  );
}

/** A period's limits, and what is spent of them. */
export function Allowance({ limits = {}, spent }: { limits?: Partial<Spend>; spent?: Spend }): ReactNode {
  const unlimited = units.filter((unit) => limits[unit] === undefined);
  const others = unlimited.flatMap((unit) => (spent?.[unit] ? [plural(spent[unit], unit.slice(0, -1))] : []));
  return (
    <div className="grid gap-1.5 py-1.5 text-sm tabular-nums">
      {units.map(
        (unit) =>
          limits[unit] !== undefined && <Limit key={unit} unit={unit} most={limits[unit]} spent={spent?.[unit]} />,
      )}
      {others.length > 0 && <p className="text-text-3">{others.join(' and ')}, no limit</p>}
      {others.length === 0 && unlimited.length === units.length && <p className="text-text-3">No limit</p>}
    </div>
  );
}
