import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useMemo } from 'react';
import { levelsAround } from '../levels/level.ts';
import { LevelBar } from '../levels/level-bar.tsx';
import type { RanFlows } from '../levels/ran-flows.ts';
import { Timeline } from '../timeline/timeline.tsx';
import { useRunsLocation } from '../use-runs-location.ts';
import { CreditsPerNode } from './credits-per-node.tsx';
import { PathTaken } from './path-taken.tsx';
import { SidePanel, type SidePanelProps } from './side-panel.tsx';

type RunStepsProps = Omit<SidePanelProps, 'step' | 'onSelect'> & { ran: UseQueryResult<RanFlows> };

/** A run's path, timeline and details, at the level of the selected step. */
export function RunSteps({ run, nodes, ran, ...panel }: RunStepsProps): ReactNode {
  const { search, setSearch } = useRunsLocation();
  const { steps } = run;
  const step = steps.get(search.step ?? '');
  const levels = useMemo(() => levelsAround(steps, step), [steps, step]);
  const level = levels.at(-1);
  const onSelect = (key: string | undefined): void => setSearch({ step: key });
  return (
    <div className="flex flex-1 max-lg:flex-col lg:min-h-0">
      <div className="@container flex min-w-0 flex-col lg:flex-1">
        {step && level && (
          <LevelBar flowName={ran.data?.flow.name ?? 'Run'} {...{ run, nodes, levels, step, onSelect }} />
        )}
        <PathTaken {...{ ran, run, level, step, onSelect }} />
        <Timeline {...{ run, nodes, level, onSelect }} selected={step?.key} />
        <CreditsPerNode run={run} nodes={nodes} />
      </div>
      <SidePanel {...panel} {...{ run, nodes, step, onSelect }} />
    </div>
  );
}
