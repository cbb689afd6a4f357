import { hasEnded } from '@bridle/flow';
import { type UseInfiniteQueryResult, useInfiniteQuery } from '@tanstack/react-query';
import { useCallback, useEffect, useMemo, useState } from 'react';
import { api } from '../../api.ts';
import { useAccount } from '../auth/session.ts';
import { keepCutSteps, keptCutSteps } from './kept-chat.ts';
import { cutSteps, isBehind, withCutText } from './turn/cut-text.ts';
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
  /** Takes out a turn that was replaced, and all after it. */
  dropFrom(id: string): void;
  /** Reads the turns anew, after the server has said that this page is behind. */
  reload(): void;
  /** Goes on showing the text of a turn whose stream broke, whatever the server has of it. */
  keepText(turn: Turn): void;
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
    setSeen((before) => (isBehind(turn, before.get(turn.id)) ? before : new Map(before).set(turn.id, turn)));
  }, []);
  const account = useAccount().id;
  const [cut, setCut] = useState(() => (id ? keptCutSteps(account, id) : {}));
  const keepText = (turn: Turn): void => setCut((before) => ({ ...before, [turn.id]: cutSteps(turn) }));
  useEffect(() => {
    if (id && Object.keys(cut).length > 0) keepCutSteps(account, id, cut);
  }, [account, id, cut]);
  const [dropped, setDropped] = useState<ReadonlySet<string>>(new Set());
  const turns = useMemo(() => {
    const latest = new Map([...(stored.data ?? []).map((turn) => [turn.id, turn] as const), ...seen]);
    return [...latest.values()].filter((turn) => !dropped.has(turn.id)).map((turn) => withCutText(turn, cut[turn.id]));
  }, [stored.data, seen, cut, dropped]);
  function dropFrom(first: string): void {
    const ids = turns.map((turn) => turn.id);
    setDropped((before) => new Set([...before, ...ids.slice(ids.indexOf(first))]));
  }
  async function reload(): Promise<void> {
    if (!id) return;
    const known = [...seen.keys()];
    const { isSuccess } = await stored.refetch();
    // Another tab may have replaced what this one saw.
    if (isSuccess) setSeen((before) => new Map([...before].filter(([turn]) => !known.includes(turn))));
  }
  const unfinished = turns.findLast(({ status }) => !hasEnded(status));
  const polled = usePolledRun(isStreaming ? undefined : unfinished?.id).data;
  useEffect(() => polled && show(turnOf(polled.id, polled)), [polled, show]);
  return { stored, turns, unfinished, show, dropFrom, reload, keepText };
}

function oldestFirst({ pages }: { pages: { items: Turn[] }[] }): Turn[] {
  return pages.flatMap(({ items }) => items).reverse();
}
