import type { ReactNode } from 'react';
import { Loading } from '../../../ui/loading.tsx';
import { type RunHistory, useReadingOn } from './use-run-history.ts';

/** A history with nothing in it so far. A page may be empty though older runs match, so it reads on. */
export function NoRuns({ history, isFiltered }: { history: RunHistory; isFiltered: boolean }): ReactNode {
  const isSearching = useReadingOn(history, true);
  if (isSearching) return <Loading label="Searching older runs…" />;
  const nothing = isFiltered ? 'No run matches these filters.' : 'No runs.';
  return <p className="border-t p-6 text-center text-text-3">{history.error?.message ?? nothing}</p>;
}
