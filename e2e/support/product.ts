import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { type ServerProcess, startServerProcess } from './server-process.ts';

const bridleCommand = fileURLToPath(new URL('../../bin/bridle.js', import.meta.url));
const developersOwnSetting = /^(BRIDLE_.*|(OPENAI|ANTHROPIC|BRAVE)_API_KEY)$/;

/** Where the built product keeps its data, and its settings. */
export interface Installation {
  dataDir: string;
  env?: Record<string, string>;
}

/** A running `bridle serve`. */
export interface Product extends ServerProcess {
  url: string;
}

/** This process's environment, less the developer's own settings and keys. */
export function withoutOwnSettings(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !developersOwnSetting.test(name)));
}

function environmentOf({ dataDir, env }: Installation): NodeJS.ProcessEnv {
  return { ...withoutOwnSettings(), BRIDLE_DATA: dataDir, ...env };
}

/** Runs a `bridle` command on the installation, and gives its stdout, trimmed. Rejects, with stderr, if it fails. */
export async function runCommand(installation: Installation, args: string[], stdin = ''): Promise<string> {
  const finished = promisify(execFile)(process.execPath, [bridleCommand, ...args], {
    env: environmentOf(installation),
  });
  // A command may end without reading its input.
  finished.child.stdin?.on('error', () => {}).end(stdin);
  return (await finished).stdout.trim();
}

/** Starts the built server on this port, or a free one. */
export async function startProduct(installation: Installation, nodeFlags: string[] = [], port = '0'): Promise<Product> {
  const server = startServerProcess(
    [...nodeFlags, bridleCommand, 'serve', '--port', port, '--data', installation.dataDir],
    environmentOf(installation),
  );
  return { ...server, url: await server.waitFor(/Bridle is running at (http:\S+)\s/) };
}
