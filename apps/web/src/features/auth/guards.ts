import { type ParsedLocation, redirect } from '@tanstack/react-router';
import { queryClient } from '../../query-client.ts';
import { openWorkspace } from '../workspaces/open-workspace.ts';
import { workspacesQuery } from '../workspaces/use-workspace.ts';
import { handStorageTo, hasWorkToExchange } from './browser-storage.ts';
import { sessionQuery } from './session.ts';

/** The account whose data this page has held in memory. */
let openedBy: string | undefined;

/** Sends a visitor with no session to sign in, and from there to the page that was wanted. */
export async function requireSession({ location }: { location: ParsedLocation }): Promise<void> {
  const { account } = await queryClient.ensureQueryData(sessionQuery);
  if (!account)
    throw redirect({
      to: '/sign-in',
      search: location.publicHref === '/' ? {} : { next: location.publicHref },
      replace: true,
    });
  const { items } = await queryClient.ensureQueryData(workspacesQuery);
  openWorkspace(account, items, location.pathname);
  if (!openedBy) {
    handStorageTo(account.id);
    if (hasWorkToExchange(account.id)) await (await import('./sealed-work.ts')).exchangeSealedWork(account.id);
  }
  openedBy ??= account.id;
  // Only a new page is sure to hold nothing of the last account's.
  if (openedBy !== account.id) throw redirect({ href: location.publicHref, reloadDocument: true, replace: true });
}

/** Keeps `next` only if it is a path of this app. */
export function validateSignInSearch({ next }: Record<string, unknown>): { next?: string } {
  return { next: typeof next === 'string' && /^\/[a-z]/.test(next) ? next : undefined };
}
