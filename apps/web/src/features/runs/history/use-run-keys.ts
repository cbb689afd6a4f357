import type { RunSummary } from '@bridle/api';
import { useNavigate } from '@tanstack/react-router';
import { useEffect, useEffectEvent } from 'react';
import { useRunsLocation } from '../use-runs-location.ts';

const moves: Record<string, number> = { j: 1, k: -1 };
const takesLetters = 'input, textarea, [role=dialog], [role=menu], [role=listbox], [role=combobox]';

/** J opens the next older run, and K the next newer. */
export function useRunKeys(runs: readonly RunSummary[]): void {
  const { runId, placeOf } = useRunsLocation();
  const navigate = useNavigate();
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const move = moves[event.key.toLowerCase()];
    if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof Element && event.target.closest(takesLetters)) return;
    const target = runs[Math.max(0, runs.findIndex(({ id }) => id === runId) + move)];
    if (target) void navigate({ ...placeOf(target.id), replace: true });
  });
  useEffect(() => {
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  }, []);
}
