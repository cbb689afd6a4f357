import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { dataOption, installationOf, wholeNumber } from '../options.ts';
import { runUntilSignal } from '../until-signal.ts';

interface ServeOptions {
  host: string;
  port: number;
  data: string;
  json?: boolean;
}

async function serve({ host, port, data, json }: ServeOptions): Promise<void> {
  const { openProcessLog, startServer } = await import('@bridle/server');
  const log = openProcessLog(process.env.BRIDLE_LOG);
  const dataFolder = resolve(data);
  const server = await startServer({
    host,
    port,
    dataFolder,
    webRoot: process.env.BRIDLE_WEB_ROOT ?? join(import.meta.dirname, 'web'),
    variables: process.env,
    log,
    onError: log.onError,
  });

  const setup = server.setupLink
    ? `\n\nCreate the first account with this one-time link:\n  ${server.setupLink}\n`
    : '';
  const greeting = json
    ? JSON.stringify({ url: server.url, data: dataFolder, setupLink: server.setupLink ?? null })
    : `Bridle is running at ${server.url}\nIts data is in ${installationOf(data).databaseUrl ? 'PostgreSQL' : dataFolder}${setup}`;
  await runUntilSignal('server', server, greeting, log);
}

export const serveCommand = new Command('serve')
  .description('serve the app, the API and published flows')
  .option('--port <port>', 'the port; 0 takes a free one', wholeNumber(65_535), 7420)
  .option('--host <host>', 'the address to listen on', '127.0.0.1')
  .option('--json', 'once it listens, print its address as a line of JSON')
  .addOption(dataOption())
  .action(serve);
