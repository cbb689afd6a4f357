import { ApiError } from '@bridle/sdk';
import { notifyManager, type Query } from '@tanstack/react-query';
import { type ReactNode, useEffect, useSyncExternalStore } from 'react';
import { formatDayAndTime } from '../format.ts';
import { queryClient, REFRESH_MILLISECONDS } from '../query-client.ts';
import { Notice } from '../ui/notice.tsx';

/** A refusal, as of an ended session or a deleted flow, is told by the screen that it concerns. */
function isUnanswered({ state: { error } }: Query): boolean {
  return error !== null && !(error instanceof ApiError && error.status < 500);
}

const unanswered = { type: 'active', predicate: isUnanswered } as const;

// Queries come and go while other components render, so the news waits for the next batch.
const watchQueries = (onChange: () => void): (() => void) =>
  queryClient.getQueryCache().subscribe(notifyManager.batchCalls(onChange));

/** When the server last answered one of them, or 0 if none has old data to show. */
function lastAnswerAt(): number {
  return Math.max(
    0,
    ...queryClient
      .getQueryCache()
      .findAll(unanswered)
      .map(({ state }) => state.dataUpdatedAt),
  );
}

/** Says so while anything in view could not be refreshed, and keeps trying. */
export function StaleNotice(): ReactNode {
  const since = useSyncExternalStore(watchQueries, lastAnswerAt);
  useEffect(() => {
    if (!since) return;
    const timer = setInterval(
      () => queryClient.refetchQueries(unanswered, { cancelRefetch: false }),
      REFRESH_MILLISECONDS,
    );
    return () => clearInterval(timer);
  }, [since]);
  if (!since) return null;
  return (
    <Notice tone="waiting" className="shrink-0 rounded-none! border-b px-4!">
      This page may be out of date, as the server does not answer. Last refreshed: {formatDayAndTime(since)}.
    </Notice>
  );
}
