import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { root } from '../launcher/paths.js';
import { supervise } from '../launcher/programs.js';

/** Starts Vite in this process, in front of the server, and gives its origin. */
async function startVite(serverUrl: string): Promise<string> {
  process.env.BRIDLE_URL = serverUrl;
  const webRoot = join(root, 'apps', 'web');
  const vite = await import(pathToFileURL(createRequire(join(webRoot, 'package.json')).resolve('vite')).href);
  const devServer = await vite.createServer({ root: webRoot, clearScreen: false, server: { host: '127.0.0.1' } });
  await devServer.listen();
  return new URL(devServer.resolvedUrls.local[0]).origin;
}

const watcher = spawn(
  process.execPath,
  [
    '--watch',
    '--watch-preserve-output',
    `--import=${new URL('./stop-with-stdin.js?watched', import.meta.url)}`,
    join(root, 'apps', 'cli', 'src', 'main.ts'),
    'serve',
    ...process.argv.slice(2),
  ],
  { stdio: ['pipe', 'pipe', 'inherit'] },
);
supervise(watcher).then(({ code }) => process.exit(code ?? 1));

let appUrl: string | undefined;
for await (const line of createInterface({ input: watcher.stdout })) {
  const serverUrl = /Bridle is running at (\S+)/.exec(line)?.[1];
  if (serverUrl) {
    appUrl ??= await startVite(serverUrl);
    console.log(`Open ${appUrl} (the API behind it is at ${serverUrl})`);
  } else {
    // The app is served by Vite here, so the set-up link must lead there.
    console.log(line.replace(/http:\/\/[^/\s]+(?=\/setup#)/, (origin) => appUrl ?? origin));
  }
}
