import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { type Account, type Api, apiAt, setUpAccount } from './account.ts';
import { runCommand, startProduct } from './product.ts';

export { expect };

/** The built product, started for one test on an empty data folder. */
export interface Bridle {
  url: string;
  /** The one-time link that creates the first account. */
  setupLink: string;
  dataDir: string;
  /** Runs `bridle ARGS` on the same data, and gives its stdout, trimmed. Rejects if it fails. */
  cli(args: string[], stdin?: string): Promise<string>;
  /** Kills the server, and starts it again at the same address. */
  crash(): Promise<void>;
}

/** The account that the test's page is signed in to. */
export interface SignedIn extends Account {
  api: Api;
}

interface Fixtures {
  /** Settings for the server: `test.use({ bridleEnv: { BRIDLE_ALLOW_HOSTS: '127.0.0.1' } })`. */
  bridleEnv: Record<string, string>;
  bridle: Bridle;
  signedIn: SignedIn;
}

/** Playwright's `test`, with a server of its own for each test. Paths given to `page.goto` lead to that server. */
export const test = base.extend<Fixtures>({
  bridleEnv: [{}, { option: true }],

  async bridle({ bridleEnv }, use, testInfo) {
    const dataDir = await mkdtemp(join(tmpdir(), 'bridle-e2e-'));
    const installation = { dataDir, env: bridleEnv };
    try {
      let product = await startProduct(installation);
      const setupLink = await product.waitFor(/(http:\S+\/setup#\S+)\s/);
      const { url } = product;
      async function crash(): Promise<void> {
        await product.stop('SIGKILL');
        product = await startProduct(installation, [], new URL(url).port);
      }
      await use({ url, setupLink, dataDir, crash, cli: (args, stdin) => runCommand(installation, args, stdin) });
      await product.stop();
      if (testInfo.status !== testInfo.expectedStatus) await testInfo.attach('server', { body: product.output() });
    } finally {
      await rm(dataDir, { recursive: true, force: true });
    }
  },

  baseURL: ({ bridle }, use) => use(bridle.url),

  async signedIn({ bridle, context }, use) {
    const account = await setUpAccount(context, bridle.setupLink);
    await use({ ...account, api: apiAt(bridle.url, account.key) });
  },
});
