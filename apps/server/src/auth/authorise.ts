import type { IncomingMessage } from 'node:http';
import { BridleError } from '@bridle/flow';
import type { Access } from '@bridle/flow/api';
import type { Caller } from '../http/handler.ts';
import { originOf } from '../http/origin.ts';
import type { Services } from '../services/services.ts';

/** A cookie goes with any page's request, also that of another port on this host, so a change must come from ours. */
function assertSameOrigin(incoming: IncomingMessage): void {
  const { 'sec-fetch-site': site, origin } = incoming.headers;
  if (incoming.method === 'GET' || incoming.method === 'HEAD') return;
  if (site ? site === 'same-origin' : origin === undefined || origin === originOf(incoming)) return;
  throw new BridleError('forbidden', 'This request came from another site. Use an API key instead of a session.');
}

async function identify({ keys, sessions }: Services, incoming: IncomingMessage): Promise<Caller> {
  const key = /^Bearer +(\S+)$/i.exec(incoming.headers.authorization ?? '')?.[1];
  if (key) {
    const holder = await keys.holderOf(key);
    if (holder) return holder;
    throw new BridleError('unauthorized', 'This API key is unknown or was revoked. Create one in Settings → API keys.');
  }
  const account = await sessions.accountOf(incoming);
  if (!account) throw new BridleError('unauthorized', 'Sign in, or send an API key as "Authorization: Bearer KEY".');
  assertSameOrigin(incoming);
  return { account };
}

/** The caller, if they may use a route with this access. */
export async function authorise(
  services: Services,
  incoming: IncomingMessage,
  access: Access,
): Promise<Caller | undefined> {
  if (access === 'public') {
    assertSameOrigin(incoming);
    return undefined;
  }
  const caller = await identify(services, incoming);
  if (caller.flowId && access !== 'flow-key') {
    throw new BridleError('forbidden', 'This key can only run its flow, and read the runs that it started.');
  }
  if (access === 'admin' && !caller.account.admin) throw new BridleError('forbidden', 'Only an admin may do this.');
  await services.welcome(caller.account);
  return caller;
}
