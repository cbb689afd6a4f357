import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { BridleError } from '@bridle/flow';
import { hasAccounts } from '@bridle/store';
import { createAdaptorServer } from '@hono/node-server';
import { createApp } from './app.ts';
import { openRuntime, type RuntimeOptions } from './runtime.ts';

export interface ServerOptions extends RuntimeOptions {
  host: string;
  /** 0 takes a free one. */
  port: number;
  /** The built web app. */
  webRoot?: string;
}

export interface RunningServer {
  url: string;
  /** The one-time link that creates the first account, while there is none. */
  setupLink: string | undefined;
  close(graceMilliseconds: number): Promise<void>;
}

const KEEP_ALIVE_MILLISECONDS = 75_000;
const LAST_ANSWERS_MILLISECONDS = 200;

async function listen(server: Server, { host, port }: ServerOptions): Promise<string> {
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'EADDRINUSE' ? 'something else is using it' : error.message;
    throw new BridleError('cannot_listen', `Cannot listen on ${host}:${port}: ${cause}. Try another --port or --host.`);
  });
  const reachable = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${(server.address() as AddressInfo).port}`;
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  await using starting = new AsyncDisposableStack();
  const { services, begin, drain } = await openRuntime(starting, options);

  const server = createAdaptorServer({
    fetch: createApp(services, options.webRoot).fetch,
    // Longer than the usual proxy's, which would otherwise send a request on a connection that we are closing.
    serverOptions: { keepAliveTimeout: KEEP_ALIVE_MILLISECONDS },
  }) as Server;
  const url = await listen(server, options);
  services.alerts.appUrl = services.site.publicOrigin ?? url;
  services.site.answerTo(options.host);
  const setupLink = (await hasAccounts(services.store.database))
    ? undefined
    : `${services.site.publicOrigin ?? url}/setup#${services.setupToken}`;
  await begin();

  const resources = starting.move();
  return {
    url,
    setupLink,
    async close(graceMilliseconds) {
      const closed = once(server.close(), 'close');
      await drain(graceMilliseconds);
      await Promise.race([closed, sleep(LAST_ANSWERS_MILLISECONDS)]);
      server.closeAllConnections();
      await resources.disposeAsync();
    },
  };
}
