import { hasEnded } from '@bridle/flow';
import { type UseInfiniteQueryResult, useInfiniteQuery } from '@tanstack/react-query';
import { useCallback, useEffect, useMemo, useState } from 'react';
import { api } from '../../api.ts';
import { type Turn, turnOf } from './turn/turn.ts';
import { usePolledRun } from './turn/use-polled-run.ts';

const PAGE_SIZE = 20;

export interface Turns {
  stored: UseInfiniteQueryResult<Turn[]>;
  /** The oldest first. */
  turns: Turn[];
  unfinished: Turn | undefined;
  /** Adds a turn, or shows a newer state of it. */
  show(turn: Turn): void;
}

/** A conversation's turns. An unfinished one is kept fresh, unless this page is streaming it. */
export function useTurns(id: string | undefined, isStreaming: boolean): Turns {
  const stored = useInfiniteQuery({
    queryKey: ['GET /api/conversations/:id/turns', id],
    async queryFn({ pageParam: cursor, signal }) {
      const query = { cursor, limit: PAGE_SIZE };
      const { items, next } = await api.call('GET /api/conversations/:id/turns', { id: id ?? '', query, signal });
      return { next, items: items.map((run) => turnOf(run.id, run)) };
    },
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    select: oldestFirst,
    enabled: id !== undefined,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
    gcTime: 0,
  });
  const [seen, setSeen] = useState<ReadonlyMap<string, Turn>>(new Map());
  const show = useCallback((turn: Turn): void => {
    // A resumed turn is streamed from its first event, and must not shrink while that catches up.
    setSeen((before) =>
      turn.steps.length < (before.get(turn.id)?.steps.length ?? 0) ? before : new Map(before).set(turn.id, turn),
    );
  }, []);
  const turns = useMemo(
    () => [...new Map([...(stored.data ?? []).map((turn) => [turn.id, turn] as const), ...seen]).values()],
    [stored.data, seen],
  );
  const unfinished = turns.findLast(({ status }) => !hasEnded(status));
  const polled = usePolledRun(isStreaming ? undefined : unfinished?.id).data;
  useEffect(() => polled && show(turnOf(polled.id, polled)), [polled, show]);
  return { stored, turns, unfinished, show };
}

function oldestFirst({ pages }: { pages: { items: Turn[] }[] }): Turn[] {
  return pages.flatMap(({ items }) => items).reverse();
}
