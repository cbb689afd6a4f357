import { once } from 'node:events';
import { connect, isIP, type Socket } from 'node:net';
import { refusal } from '@bridle/flow';
import { type AddressGuard, bareHost } from './address-guard.ts';
import { guardedLookup, type Resolver } from './dispatchers.ts';
import type { SocketRequest } from './egress.ts';
import { aborted, addressBlocked, networkFailure } from './failures.ts';

/** Opens a TCP connection to an address that the guard has checked. */
export async function connectGuarded(request: SocketRequest, guard: AddressGuard, resolve: Resolver): Promise<Socket> {
  const { port, signal } = request;
  const origin = `${isIP(request.host) === 6 ? `[${request.host}]` : request.host}:${port}`;
  const place = { origin, host: origin };
  // As a URL, so that 0x7f.1 and the like are judged as the addresses that they spell.
  const url = URL.parse(`http://${origin}`);
  if (!url || url.href !== `${url.origin}/`) throw refusal('invalid_request', `${origin} is not a host and a port.`);
  const host = bareHost(url);
  // A socket skips the lookup for a literal address.
  if (isIP(host) && !guard(url, host)) throw addressBlocked(place);
  if (signal.aborted) throw aborted(signal, 'connecting');

  const lookup = guardedLookup(url, guard, resolve, place);
  const socket = connect({
    host,
    port,
    lookup,
    autoSelectFamily: true,
    noDelay: true,
    keepAlive: true,
    keepAliveInitialDelay: 30_000,
  });
  // A failure may come before the caller listens, who then finds the socket closed.
  socket.on('error', () => {});
  try {
    await once(socket, 'connect', { signal });
    return socket;
  } catch (error) {
    socket.destroy();
    throw signal.aborted ? aborted(signal, 'connecting') : networkFailure(error as Error, place, 'connecting');
  }
}
