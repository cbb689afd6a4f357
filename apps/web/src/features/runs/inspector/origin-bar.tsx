import type { RunState } from '@bridle/flow';
import { Link } from '@tanstack/react-router';
import { Repeat2, RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '../../../format.ts';
import { Segmented } from '../../../ui/segmented.tsx';
import { useRunsLocation } from '../use-runs-location.ts';

const views = { comparison: 'Comparison', steps: 'Steps' };

const bar =
  'flex min-h-9 shrink-0 flex-wrap items-center gap-2 border-b bg-surface-sunken px-4 py-1 text-sm text-text-2';

function RunLink({ id }: { id: string }): ReactNode {
  return (
    <Link {...useRunsLocation().placeOf(id)} className="link font-mono">
      {id}
    </Link>
  );
}

/** Links a run to its retry. */
export function RetriedBar({ retry }: { retry: string }): ReactNode {
  return (
    <section aria-label="Retried" className={bar}>
      <RotateCcw />
      <p className="flex-1">
        Retried as <RunLink id={retry} />.
      </p>
    </section>
  );
}

/** Links a retry, a replay or a partial run to the run that it is based on. */
export function OriginBar({ run, isReplay }: { run: RunState; isReplay: boolean }): ReactNode {
  const { search, setSearch } = useRunsLocation();
  const { basedOn, focus, replay, steps } = run;
  if (basedOn === undefined && !focus) return null;
  const reused = steps.values().reduce((count, { isReused }) => count + (isReused ? 1 : 0), 0);
  const link = basedOn && <RunLink id={basedOn} />;
  const model = replay?.liveModel ? ', going on with the live model' : '';
  return (
    <section aria-label="Origin" className={bar}>
      {isReplay ? <Repeat2 /> : <RotateCcw />}
      {isReplay ? (
        <p className="flex-1 basis-60">
          Replay of {link} on the draft{model}. No tool call was sent or charged.
        </p>
      ) : (
        <p className="flex-1">
          {focus && 'Only part of the flow ran. '}
          {link && (
            <>
              {focus ? 'Based on' : 'Retry of'} {link}: {plural(reused, 'step')} taken over at no charge.
            </>
          )}
        </p>
      )}
      {isReplay && (
        <Segmented
          aria-label="View"
          value={search.view === 'steps' ? 'steps' : 'comparison'}
          options={views}
          onChange={(view) => setSearch({ view: view === 'steps' ? view : undefined })}
        />
      )}
    </section>
  );
}
