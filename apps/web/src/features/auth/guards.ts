import { type ParsedLocation, redirect } from '@tanstack/react-router';
import { queryClient } from '../../query-client.ts';
import { sessionQuery } from './session.ts';

/** Sends a visitor with no session to sign in, and from there to the page that was wanted. */
export async function requireSession({ location }: { location: ParsedLocation }): Promise<void> {
  const { account } = await queryClient.ensureQueryData(sessionQuery);
  if (account) return;
  throw redirect({ to: '/sign-in', search: location.pathname === '/' ? {} : { next: location.href }, replace: true });
}

/** Keeps `next` only if it is a path of this app. */
export function validateSignInSearch({ next }: Record<string, unknown>): { next?: string } {
  return { next: typeof next === 'string' && /^\/[a-z]/.test(next) ? next : undefined };
}
