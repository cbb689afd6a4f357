import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { dataOption, wholeNumber } from '../options.ts';

const GRACE_MILLISECONDS = 8000;

interface ServeOptions {
  host: string;
  port: number;
  data: string;
  json?: boolean;
}

async function serve({ host, port, data, json }: ServeOptions): Promise<void> {
  const { startServer } = await import('@bridle/server');
  const dataFolder = resolve(data);
  const server = await startServer({
    host,
    port,
    dataFolder,
    webRoot: process.env.BRIDLE_WEB_ROOT ?? join(import.meta.dirname, 'web'),
    variables: process.env,
    onError: (error, runId) => console.error(new Date().toISOString(), runId ?? 'server', error),
  });

  // The listeners stay, since a terminal's Ctrl-C arrives twice when npm passes it on as well.
  const signalled = new Promise((stop) => process.on('SIGINT', stop).on('SIGTERM', stop));
  const setup = server.setupLink
    ? `\n\nCreate the first account with this one-time link:\n  ${server.setupLink}\n`
    : '';
  if (json) console.log(JSON.stringify({ url: server.url, data: dataFolder, setupLink: server.setupLink ?? null }));
  else console.log(`Bridle is running at ${server.url}\nIts data is in ${dataFolder}${setup}`);

  await signalled;
  await server.close(GRACE_MILLISECONDS);
  process.exit(0);
}

export const serveCommand = new Command('serve')
  .description('serve the app, the API and published flows')
  .option('--port <port>', 'the port; 0 takes a free one', wholeNumber(65_535), 7420)
  .option('--host <host>', 'the address to listen on', '127.0.0.1')
  .option('--json', 'once it listens, print its address as a line of JSON')
  .addOption(dataOption())
  .action(serve);
