import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { BridleError } from '@bridle/flow';
import { createAdaptorServer } from '@hono/node-server';
import type { App } from './mount.ts';

export interface Address {
  host: string;
  /** 0 takes a free one. */
  port: number;
}

export interface Listener {
  url: string;
  close(): Promise<void>;
}

/** Longer than the usual proxy's, which would otherwise send a request on a connection that we are closing. */
const KEEP_ALIVE_MILLISECONDS = 75_000;
/** Past Node's own 511, a burst's connections would be dropped, and tried again only a second later. */
const WAITING_CONNECTIONS = 4096;
/** For a request to arrive. Node's five minutes would cut a large upload on a slow line. */
const REQUEST_MILLISECONDS = 30 * 60_000;
const serverOptions = { keepAliveTimeout: KEEP_ALIVE_MILLISECONDS, requestTimeout: REQUEST_MILLISECONDS };
const LAST_ANSWERS_MILLISECONDS = 200;

export async function listen({ fetch }: App, { host, port }: Address): Promise<Listener> {
  const server = createAdaptorServer({ fetch, serverOptions }) as Server;
  await once(server.listen({ port, host, backlog: WAITING_CONNECTIONS }), 'listening').catch(
    (error: NodeJS.ErrnoException) => {
      const cause = error.code === 'EADDRINUSE' ? 'something else is using it' : error.message;
      throw new BridleError(
        'cannot_listen',
        `Cannot listen on ${host}:${port}: ${cause}. Try another --port or --host.`,
      );
    },
  );
  const reachable = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  return {
    url: `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${(server.address() as AddressInfo).port}`,
    async close() {
      await Promise.race([once(server.close(), 'close'), sleep(LAST_ANSWERS_MILLISECONDS)]);
      server.closeAllConnections();
    },
  };
}
