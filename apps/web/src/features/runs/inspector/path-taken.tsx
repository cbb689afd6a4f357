import type { RunState, Step } from '@bridle/flow';
import type { UseQueryResult } from '@tanstack/react-query';
import { clsx } from 'clsx';
import { Maximize2, Minimize2 } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { IconButton } from '../../../ui/icon-button.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { FlowPreview } from '../../canvas/flow-preview.tsx';
import { type Level, stepsAt } from '../levels/level.ts';
import { flowAtLevel, ownId, type RanFlows, runAtLevel } from '../levels/ran-flows.ts';
import { stepOfNode } from '../steps.ts';

interface PathTakenProps {
  ran: UseQueryResult<RanFlows>;
  run: RunState;
  level: Level | undefined;
  step: Step | undefined;
  onSelect: (key: string) => void;
}

/** One level of the flow as it was when it ran, with what became of each node. */
export function PathTaken({ ran, run, level, step, onSelect }: PathTakenProps): ReactNode {
  const [isLarge, setLarge] = useState(false);
  const within = level?.within.node;
  const inside = stepsAt(run.steps, level)[0]?.node;
  const flow = useMemo(() => ran.data && flowAtLevel(ran.data, within, inside), [ran.data, within, inside]);
  const shown = useMemo(() => runAtLevel(run, level), [run, level]);
  function selectNode(id: string): void {
    const chosen = stepOfNode(shown, id);
    if (chosen) onSelect(chosen.key);
  }
  return (
    <section
      aria-label="Path taken"
      className={clsx('relative flex min-h-32 overflow-hidden bg-canvas', isLarge ? 'h-[55vh]' : 'h-36 lg:h-51')}
    >
      <QueryBoundary query={ran}>
        {() =>
          flow && <FlowPreview flow={flow} run={shown} selected={step && ownId(step.node)} onSelect={selectNode} />
        }
      </QueryBoundary>
      <h2 className="pointer-events-none absolute top-3 left-4 text-xs font-medium text-text-3">Path taken</h2>
      <IconButton
        size="sm"
        icon={isLarge ? Minimize2 : Maximize2}
        label={isLarge ? 'Shrink the path' : 'Enlarge the path'}
        className="absolute top-2 right-3"
        onClick={() => setLarge(!isLarge)}
      />
    </section>
  );
}
