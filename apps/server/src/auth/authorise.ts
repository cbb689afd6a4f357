import type { IncomingMessage } from 'node:http';
import { BridleError } from '@bridle/flow';
import type { Access } from '@bridle/flow/api';
import type { Caller } from '../http/handler.ts';
import type { Services } from '../services/services.ts';

export function bearerOf({ headers }: IncomingMessage): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
}

async function identify({ keys, sessions, site }: Services, incoming: IncomingMessage): Promise<Caller> {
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
  return { account };
}

/** The caller, if they may use a route with this access. */
export async function authorise(
  services: Services,
  incoming: IncomingMessage,
  access: Access,
): Promise<Caller | undefined> {
  if (access === 'site') return undefined;
  if (access === 'public') {
    // Under a name that is not ours, only a key will do.
    if (!services.site.knowsHost(incoming) && incoming.url?.split('?')[0] !== '/healthz')
      await identify(services, incoming);
    services.site.assertSameOrigin(incoming);
    return undefined;
  }
  const caller = await identify(services, incoming);
  if (caller.flowIds && access !== 'flow-key') {
    throw new BridleError('forbidden', 'This key can only run its flows and tools, and read the runs that it started.');
  }
  if (access === 'admin' && !caller.account.admin) throw new BridleError('forbidden', 'Only an admin may do this.');
  await services.welcome(caller.account);
  return caller;
}
