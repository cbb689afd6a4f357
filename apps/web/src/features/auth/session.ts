import type { Account } from '@bridle/api';
import { ApiError } from '@bridle/sdk';
import { queryOptions } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { api } from '../../api.ts';
import { queryClient } from '../../query-client.ts';
import { refresh } from '../../shell/refresh.ts';
import { handStorageTo } from './browser-storage.ts';

/** Who is signed in, if anyone. */
export const sessionQuery = queryOptions({
  queryKey: ['GET /api/session'],
  queryFn: () => api.call('GET /api/session'),
  staleTime: 5000,
});

/** The account that the shell was opened by. It outlasts a session that ends, so that the screen can stay. */
export const AccountContext = createContext<Account | undefined>(undefined);

/** The signed-in account, for any screen inside the shell. */
export function useAccount(): Account {
  return use(AccountContext) as Account;
}

/** Records that a sign-in succeeded. */
export function startSession(account: Account): void {
  handStorageTo(account.id);
  queryClient.setQueryData(sessionQuery.queryKey, { account, needsSetup: false });
}

/** Ends the session. Every tab's `SessionKeeper` then leaves. */
export async function signOut(): Promise<void> {
  await api.call('POST /api/auth/sign-out');
  handStorageTo();
}

/** Asks again who is signed in whenever a request is refused with a 401. Returns the way to stop. */
export function watchForEndedSession(): () => void {
  function check(event: { type: string; action?: { type: string; error?: unknown } }): void {
    const error = event.action?.type === 'error' && event.action.error;
    if (error instanceof ApiError && error.status === 401) void refresh('GET /api/session');
  }
  const stops = [queryClient.getQueryCache().subscribe(check), queryClient.getMutationCache().subscribe(check)];
  return () => {
    for (const stop of stops) stop();
  };
}
