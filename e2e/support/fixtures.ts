import { test as base, expect } from '@playwright/test';
import { type Account, type Api, apiAt, setUpAccount } from './account.ts';
import { SharedServer } from './shared-server.ts';
import { type Bridle, startTestServer, type TestServer } from './test-server.ts';

export { expect };

/** The account that the test's page is signed in to. */
export interface SignedIn extends Account {
  api: Api;
}

interface Fixtures {
  /** Settings for the server: `test.use({ bridleEnv: { BRIDLE_ALLOW_HOSTS: '127.0.0.1' } })`. */
  bridleEnv: Record<string, string>;
  server: SharedServer | TestServer;
  bridle: Bridle;
  signedIn: SignedIn;
}

interface WorkerFixtures {
  /** One for each `bridleEnv`. Playwright replaces a worker when a test fails, and so these too. */
  sharedServers: Map<string, SharedServer>;
}

/**
 * Playwright's `test`, with the built product running. Paths given to `page.goto` lead to it. A worker's tests share a
 * server, except those with `@own-server` in their title, which each get a new one.
 */
export const test = base.extend<Fixtures, WorkerFixtures>({
  bridleEnv: [{}, { option: true }],

  sharedServers: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const servers = new Map<string, SharedServer>();
      await use(servers);
      await Promise.all(servers.values().map((server) => server.close()));
    },
    { scope: 'worker' },
  ],

  async server({ bridleEnv, sharedServers }, use, testInfo) {
    const key = JSON.stringify(bridleEnv);
    const server = testInfo.tags.includes('@own-server')
      ? await startTestServer(bridleEnv)
      : (sharedServers.get(key) ?? (await SharedServer.start(bridleEnv)));
    if (server instanceof SharedServer) sharedServers.set(key, server);
    await use(server);
    if (testInfo.status !== testInfo.expectedStatus) await testInfo.attach('server', { body: server.output() });
    await (server instanceof SharedServer ? server.cleanUp() : server.close());
  },

  bridle: ({ server }, use) => use(server instanceof SharedServer ? server.bridle : server),

  baseURL: ({ bridle }, use) => use(bridle.url),

  async signedIn({ server, bridle, context: { request } }, use) {
    const account = await (server instanceof SharedServer
      ? server.addAccount(request)
      : setUpAccount(request, server.setupLink));
    await use({ ...account, api: apiAt(bridle.url, account.key) });
  },
});
