import type { UsageFigures } from '@bridle/api';
import type { ReactNode } from 'react';
import { formatCount, formatDuration } from '../../../format.ts';
import { Cell, type Column } from '../../../ui/table.tsx';

export interface Measure {
  name: keyof UsageFigures;
  label: string;
  /** Whether it is counted when a run ends, and so not by node or tool. */
  isOfRuns?: boolean;
}

export const measures: Measure[] = [
  { name: 'credits', label: 'Credits' },
  { name: 'tokens', label: 'Tokens' },
  { name: 'runs', label: 'Runs', isOfRuns: true },
  { name: 'failures', label: 'Failures', isOfRuns: true },
  { name: 'meanMs', label: 'Mean run time', isOfRuns: true },
];

/** One of the figures, in words. */
export function formatMeasure(figures: UsageFigures, name: Measure['name']): string {
  const value = figures[name];
  if (value === null) return '–';
  return name === 'meanMs' ? formatDuration(value) : formatCount(value);
}

export function measureColumns(shown = measures): Column[] {
  return shown.map(({ label }) => ({ label, numeric: true, className: 'w-28' }));
}

export function MeasureCells({ figures, shown = measures }: { figures: UsageFigures; shown?: Measure[] }): ReactNode {
  return shown.map(({ name }) => (
    <Cell key={name} numeric className={figures[name] ? undefined : 'text-text-3'}>
      {formatMeasure(figures, name)}
    </Cell>
  ));
}
