import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runCommand, startProduct } from './product.ts';

/** The built product, on a data folder of its own. */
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

export interface TestServer extends Bridle {
  /** All that it has printed since it last started. */
  output(): string;
  /** Stops it, and deletes its data. */
  close(): Promise<void>;
}

/** Starts the built product on an empty data folder, with these settings. */
export async function startTestServer(env: Record<string, string>): Promise<TestServer> {
  const dataDir = await mkdtemp(join(tmpdir(), 'bridle-e2e-'));
  const installation = { dataDir, env };
  let product = await startProduct(installation);
  const { url } = product;
  return {
    url,
    dataDir,
    setupLink: await product.waitFor(/(http:\S+\/setup#\S+)\s/),
    cli: (args, stdin) => runCommand(installation, args, stdin),
    async crash() {
      await product.stop('SIGKILL');
      product = await startProduct(installation, [], new URL(url).port);
    },
    output: () => product.output(),
    close: () => product.stop().finally(() => rm(dataDir, { recursive: true, force: true })),
  };
}
