import { resolve } from 'node:path';
import { Command } from 'commander';
import { dataOption } from '../options.ts';
import { logError, runUntilSignal } from '../until-signal.ts';

async function work({ data }: { data: string }): Promise<void> {
  const { startWorker } = await import('@bridle/server');
  const worker = await startWorker({ dataFolder: resolve(data), variables: process.env, onError: logError });
  await runUntilSignal(worker, 'A Bridle worker is running.');
}

export const workerCommand = new Command('worker')
  .description('execute queued runs, timers and schedules from PostgreSQL, and serve no app')
  .addOption(dataOption())
  .action(work);
