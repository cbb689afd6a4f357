import { resolve } from 'node:path';
import { Command } from 'commander';
import { dataOption, wholeNumber } from '../options.ts';
import { runUntilSignal } from '../until-signal.ts';

async function work({ data, host, port }: { data: string; host: string; port?: number }): Promise<void> {
  const { openProcessLog, startWorker } = await import('@bridle/server');
  const log = openProcessLog(process.env.BRIDLE_LOG);
  const worker = await startWorker({
    dataFolder: resolve(data),
    address: port === undefined ? undefined : { host, port },
    variables: process.env,
    log,
    onError: log.onError,
  });
  const monitoring = worker.url ? `\nIts health and metrics are at ${worker.url}` : '';
  await runUntilSignal('worker', worker, `A Bridle worker is running.${monitoring}`, log);
}

export const workerCommand = new Command('worker')
  .description('execute queued runs, timers and schedules from PostgreSQL, and serve no app')
  .option('--port <port>', 'serve /healthz, /readyz and /metrics; 0 takes a free port', wholeNumber(65_535))
  .option('--host <host>', 'with --port, the address to listen on', '127.0.0.1')
  .addOption(dataOption())
  .action(work);
