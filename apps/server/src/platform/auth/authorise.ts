import type { IncomingMessage } from 'node:http';
import { hasPermission, inOwnWorkspace, type Principal, type Route } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import type { Services } from '../services.ts';

export function bearerOf({ headers }: IncomingMessage): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
}

async function identify({ keys, sessions, site }: Services, incoming: IncomingMessage): Promise<Principal> {
  const key = bearerOf(incoming);
  if (key) {
    const holder = await keys.holderOf(key);
    if (holder) return keys.use(holder);
    throw new BridleError(
      'unauthorized',
      'This API key is unknown, was revoked or rotated, or is of a disabled account. Create one in Settings → API keys.',
    );
  }
  site.assertHost(incoming);
  const account = await sessions.accountOf(incoming);
  if (!account) throw new BridleError('unauthorized', 'Sign in, or send an API key as "Authorization: Bearer KEY".');
  site.assertSameOrigin(incoming);
  return inOwnWorkspace(account);
}

type Guard = Pick<Route, 'permission' | 'takesLimitedKey'>;

/** Refuses a route to one whose key or role does not reach it. */
export function assertPermitted(principal: Principal, { permission, takesLimitedKey }: Guard): void {
  if (principal.key?.limitedTo && !takesLimitedKey)
    throw new BridleError('forbidden', 'This key can only run its flows and tools, and read the runs that it started.');
  if (hasPermission(principal, permission)) return;
  const detail =
    permission === 'admin' ? 'Only an admin may do this.' : `The role "${principal.role}" may not do this.`;
  throw new BridleError('forbidden', detail);
}

/** Who is calling, if they may use the route. */
export async function authorise(
  services: Services,
  incoming: IncomingMessage,
  route: Guard,
): Promise<Principal | undefined> {
  if (route.permission === 'site') return undefined;
  if (route.permission === 'public') {
    // Under a name that is not ours, only a key will do.
    if (!services.site.knowsHost(incoming) && incoming.url?.split('?')[0] !== '/healthz')
      await identify(services, incoming);
    services.site.assertSameOrigin(incoming);
    return undefined;
  }
  const principal = await identify(services, incoming);
  assertPermitted(principal, route);
  await services.adoptProviders(principal);
  return principal;
}
