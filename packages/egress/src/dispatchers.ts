import type { LookupAddress, LookupOptions } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { callbackify } from 'node:util';
import type { Dispatcher } from 'undici';
import { type AddressGuard, bareHost } from './address-guard.ts';
import { addressBlocked, type Place } from './failures.ts';
import { acceptLaxReplies, MOST_HEAD_BYTES } from './lax-replies.ts';

/** Finds every address of a host name. */
export type Resolver = (hostname: string) => Promise<LookupAddress[]>;

/** Two sets of pooled connections, so that a guarded request never rides on one that was not checked. */
export interface Dispatchers {
  guarded: Dispatcher;
  unguarded: Dispatcher;
}

/** The socket connects to just the addresses that were checked, so a name cannot change its answer in between. */
export function guardedLookup(
  origin: URL,
  guard: AddressGuard,
  resolve: Resolver,
  shown: Place = origin,
): LookupFunction {
  return callbackify(async (hostname: string, _options: LookupOptions): Promise<LookupAddress[]> => {
    const found = await resolve(hostname);
    if (found.length === 0) throw Object.assign(new Error('No address'), { code: 'ENOTFOUND' });
    if (!found.every(({ address }) => guard(origin, address))) throw addressBlocked(shown);
    return found;
  });
}

export async function openDispatchers(guard: AddressGuard, resolve: Resolver): Promise<Dispatchers> {
  const { Agent, buildConnector, Pool } = await import('undici');

  function open(mayConnect: AddressGuard): Dispatcher {
    return new Agent({
      factory(target): Dispatcher {
        const origin = new URL(target);
        const host = bareHost(origin);
        // A socket skips the lookup for a literal address.
        if (isIP(host) && !mayConnect(origin, host)) throw addressBlocked(origin);
        const lookup = guardedLookup(origin, mayConnect, resolve);
        // Over HTTP/2, undici sends a request again after a GOAWAY.
        const connect = buildConnector({ lookup, autoSelectFamily: true, allowH2: false });
        return new Pool(origin, {
          connect: (options, done) =>
            connect(options, (...outcome) => {
              if (outcome[1]) acceptLaxReplies(outcome[1]);
              done(...outcome);
            }),
          allowH2: false,
          // The caller's signal bounds the time.
          headersTimeout: 0,
          bodyTimeout: 0,
          maxHeaderSize: MOST_HEAD_BYTES,
        });
      },
    });
  }
  return { guarded: open(guard), unguarded: open(() => true) };
}
