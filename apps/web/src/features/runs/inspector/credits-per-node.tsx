import { creditsByNode, type Step } from '@bridle/flow';
import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { formatCount } from '../../../format.ts';
import { pathLabel } from '../levels/ran-flows.ts';
import { IconOfNode, type InspectedRun } from '../step-name.tsx';
import { columns } from '../timeline/track.tsx';

function tally(all: readonly Step[] = []): string {
  const steps = all.filter(({ isReused }) => !isReused);
  const counts = {
    sent: steps.filter(({ sent }) => sent).length,
    retried: steps.filter(({ retries }) => retries).length,
    failed: steps.filter(({ status }) => status === 'failed').length,
    refused: steps.filter(({ status }) => status === 'refused').length,
    reused: all.length - steps.length,
  };
  return Object.entries(counts)
    .flatMap(([what, count]) => (count > 0 ? `${formatCount(count)} ${what}` : []))
    .join(', ');
}

const MOST_LISTED = 100;
const ROWS_IN_VIEW = 4;

/** What each node cost, the dearest first. */
export function CreditsPerNode({ run, nodes }: InspectedRun): ReactNode {
  const spenders = Object.entries(creditsByNode(run)).sort(([, one], [, other]) => other - one);
  const stepsOf = Map.groupBy(run.steps.values(), ({ node }) => node);
  return (
    <section aria-label="Credits per node" className="shrink-0 border-t py-3">
      <header className="flex items-baseline justify-between gap-4 px-4 pb-1.5">
        <h2 className="shrink-0 font-semibold">Credits per node</h2>
        <p className="truncate text-sm text-text-3">Model tokens and refused calls cost no credits</p>
      </header>
      <ul tabIndex={spenders.length > ROWS_IN_VIEW ? 0 : undefined} className="max-h-26 overflow-y-auto text-sm">
        {spenders.slice(0, MOST_LISTED).map(([id, credits]) => (
          <li key={id} className={clsx(columns, 'h-6.5')}>
            <div className="flex min-w-0 items-center gap-1.5">
              <IconOfNode node={nodes.get(id)} />
              <code title={pathLabel(id)} className="max-w-3/4 shrink-0 truncate font-medium">
                {pathLabel(id)}
              </code>
              <span title={tally(stepsOf.get(id))} className="truncate text-xs text-text-3">
                {tally(stepsOf.get(id))}
              </span>
            </div>
            <div className="h-1.5 rounded-pill bg-surface-hover">
              <div className="h-full rounded-pill bg-text-2" style={{ width: `${(credits / run.credits) * 100}%` }} />
            </div>
            <span className="text-right text-text-3 tabular-nums">{Math.round((credits / run.credits) * 100)}%</span>
            <span className="text-right font-medium tabular-nums">{formatCount(credits)}</span>
          </li>
        ))}
        {spenders.length > MOST_LISTED && (
          <li className="px-4 text-text-3">{formatCount(spenders.length - MOST_LISTED)} more are in the export.</li>
        )}
        {spenders.length === 0 && <li className="px-4 text-text-3">No call was charged.</li>}
      </ul>
    </section>
  );
}
