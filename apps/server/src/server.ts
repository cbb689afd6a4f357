import { hasAccounts } from '@bridle/store';
import { setupTokenOf } from './features/accounts/setup-token.ts';
import { presenceOf } from './features/flows/presence.ts';
import { type Address, listen } from './platform/http/listen.ts';
import { createApp } from './wiring/app.ts';
import { type Close, openRuntime, type RuntimeOptions } from './wiring/runtime.ts';

export interface ServerOptions extends RuntimeOptions, Address {
  /** The built web app. */
  webRoot?: string;
}

export interface RunningServer {
  url: string;
  /** The one-time link that creates the first account, while there is none. */
  setupLink: string | undefined;
  close: Close;
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  await using starting = new AsyncDisposableStack();
  const { services, begin } = await openRuntime(starting, options);
  // It must hear what other servers are told, before any tab asks here.
  presenceOf(services);

  // It listens until the runs are drained, so that `/readyz` can say so and callers get their answers.
  const { url } = starting.adopt(await listen(createApp(services, options.webRoot), options), ({ close }) => close());
  services.site.appUrl ||= url;
  services.site.answerTo(options.host);
  const setupLink = (await hasAccounts(services.store.database))
    ? undefined
    : `${services.site.appUrl}/setup#${setupTokenOf(services)}`;
  return { url, setupLink, close: await begin() };
}
