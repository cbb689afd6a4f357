import { useVirtualizer } from '@tanstack/react-virtual';
import { clsx } from 'clsx';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useMemo, useRef, useState } from 'react';
import { entryOf, type Level, stepsAt, timingOf } from '../levels/level.ts';
import type { InspectedRun } from '../step-name.tsx';
import { useRunClock } from '../use-now.ts';
import { timeScale } from './time-scale.ts';
import { TimelineItem } from './timeline-item.tsx';
import { type TimelineRow, timelineRows } from './timeline-rows.ts';
import { Axis, columns, Grid } from './track.tsx';

interface TimelineProps extends InspectedRun {
  level: Level | undefined;
  /** A step's key. */
  selected: string | undefined;
  onSelect: (key: string) => void;
}

const ROW_HEIGHT = 28;

/** The steps of one level of a run along its time. Only the rows in view are drawn. */
export function Timeline({ run, nodes, level, selected, onSelect }: TimelineProps): ReactNode {
  const now = useRunClock(run.status);
  const treeId = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [collapsed, setCollapsed] = useState<ReadonlySet<string>>(new Set());
  const rows = useMemo(() => timelineRows(run, collapsed, level), [run, collapsed, level]);
  const scale = timeScale(level ? timingOf(run, stepsAt(run.steps, level)) : run, now);
  const selectedIndex = rows.findIndex(({ id }) => id === selected);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
  });

  // Only a new choice scrolls the view; rows that arrive above it do not.
  useEffect(() => {
    if (selectedIndex >= 0) list.scrollToIndex(selectedIndex);
  }, [selected]);

  function toggle({ step, inside }: TimelineRow): void {
    if (inside) onSelect((entryOf(run.steps, step) ?? step).key);
    else setCollapsed(collapsed.symmetricDifference(new Set([step.key])));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const steps = rows.filter(({ question }) => !question);
    const index = steps.findIndex(({ id }) => id === selected);
    const moves: Record<string, number> = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: steps.length - 1 };
    const target = steps[moves[event.key] ?? -1];
    const current = steps[index];
    if (target) onSelect(target.id);
    else if (current?.nested && event.key === (current.nested.isOpen ? 'ArrowLeft' : 'ArrowRight')) toggle(current);
    else if (current?.inside && event.key === 'ArrowRight') toggle(current);
    else if (level && event.key === 'ArrowLeft') onSelect(level.within.key);
    else return;
    event.preventDefault();
    scroller.current?.focus();
  }

  return (
    <section className="flex flex-col lg:min-h-40 lg:flex-1">
      <header className={clsx(columns, 'h-7.5 shrink-0 border-y bg-surface-sunken text-xs font-medium text-text-3')}>
        <h2>Timeline</h2>
        <Axis scale={scale} />
        <span className="text-right">Duration</span>
        <span className="text-right">Credits</span>
      </header>
      <div
        ref={scroller}
        role="tree"
        aria-label="Timeline"
        aria-activedescendant={selectedIndex >= 0 ? `${treeId}-${selectedIndex}` : undefined}
        tabIndex={0}
        onKeyDown={onKeyDown}
        className="overflow-y-auto -outline-offset-2 max-lg:max-h-72 lg:min-h-0 lg:flex-1 lg:basis-0"
      >
        <div className="relative min-h-full" style={{ height: list.getTotalSize() }}>
          <Grid scale={scale} />
          {list.getVirtualItems().map(({ index, start }) => {
            const row = rows[index];
            return (
              row && (
                <TimelineItem
                  key={row.id}
                  id={`${treeId}-${index}`}
                  {...{ run, nodes, row, scale, now }}
                  top={start}
                  isSelected={index === selectedIndex}
                  onSelect={() => onSelect(row.step.key)}
                  onToggle={() => toggle(row)}
                />
              )
            );
          })}
        </div>
      </div>
    </section>
  );
}
