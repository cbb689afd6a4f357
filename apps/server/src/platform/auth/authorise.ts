import type { IncomingMessage } from 'node:http';
import { assertPermission, type Principal, personOf, type Route, WORKSPACE_HEADER } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import { findMember, notFound } from '@bridle/store';
import type { Services } from '../services.ts';

export function bearerOf({ headers }: IncomingMessage): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
}

/** `namesWorkspace` is false for a route that is about the person or the server, or that has one in its path. */
async function identify(services: Services, incoming: IncomingMessage, namesWorkspace: boolean): Promise<Principal> {
  const { keys, sessions, site, store } = services;
  const header = namesWorkspace ? incoming.headers[WORKSPACE_HEADER]?.toString() : undefined;
  const key = bearerOf(incoming);
  if (key) {
    const holder = await keys.holderOf(key);
    if (holder) return !header || header === holder.workspace ? keys.use(holder) : notFound('workspace', header);
    throw new BridleError(
      'unauthorized',
      'This API key is unknown, was revoked or rotated, or is of a disabled account. Create one in Settings → API keys.',
    );
  }
  site.assertHost(incoming);
  const account = await sessions.accountOf(incoming);
  if (!account) throw new BridleError('unauthorized', 'Sign in, or send an API key as "Authorization: Bearer KEY".');
  site.assertSameOrigin(incoming);
  const inQuery = namesWorkspace && new URLSearchParams(incoming.url?.split('?')[1]).get('workspace');
  const named = header || inQuery || undefined;
  return (await findMember(store.database, account, named)) ?? notFound('workspace', named ?? account.id);
}

type Guard = Pick<Route, 'permission' | 'takesLimitedKey' | 'inNamedWorkspace'>;

/**
 * Who is calling, if they may use the route. `pathId` is the path's `:id`. What a role may not do is a 403, and a workspace
 * that the caller is no member of a 404.
 */
export async function authorise(
  services: Services,
  incoming: IncomingMessage,
  { permission, takesLimitedKey, inNamedWorkspace }: Guard,
  pathId: string = '',
): Promise<Principal | undefined> {
  if (permission === 'site') return undefined;
  if (permission === 'public') {
    // Under a name that is not ours, only a key will do.
    if (!services.site.knowsHost(incoming) && incoming.url?.split('?')[0] !== '/healthz')
      await identify(services, incoming, false);
    services.site.assertSameOrigin(incoming);
    return undefined;
  }
  const isPersonal = permission === 'self' || permission === 'admin';
  let principal = await identify(services, incoming, !isPersonal && !inNamedWorkspace);
  if (!principal.user && !takesLimitedKey)
    throw new BridleError('forbidden', 'This key can only run its flows and tools, and read the runs that it started.');
  await services.adoptProviders(principal);
  if (inNamedWorkspace) {
    const member = await findMember(services.store.database, personOf(principal), pathId);
    principal = { ...(member ?? notFound('workspace', pathId)), key: principal.key };
  }
  if (permission === 'admin') assertAdmin(principal);
  if (!isPersonal) assertPermission(principal, permission);
  return principal;
}

export function assertAdmin({ user }: Principal): void {
  if (!user?.admin) throw new BridleError('forbidden', 'Only an admin may do this.');
}
