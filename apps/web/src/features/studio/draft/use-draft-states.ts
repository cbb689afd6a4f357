import { useCallback, useRef, useSyncExternalStore } from 'react';
import type { DraftQueue, DraftState } from './draft-queue.ts';

/** Calls `listener` when any of these drafts changes, until the function that it gives is called. */
export function watchQueues(queues: readonly DraftQueue[], listener: () => void): () => void {
  const stops = queues.map(({ store }) => store.subscribe(listener));
  return () => {
    for (const stop of stops) stop();
  };
}

/** The states of several drafts. `queues` must stay the same list. */
export function useDraftStates(queues: readonly DraftQueue[]): DraftState[] {
  const last = useRef<DraftState[]>([]);
  const subscribe = useCallback((listener: () => void) => watchQueues(queues, listener), [queues]);
  return useSyncExternalStore(subscribe, () => {
    const states = queues.map(({ store }) => store.getState());
    if (states.some((state, index) => state !== last.current[index])) last.current = states;
    return last.current;
  });
}
