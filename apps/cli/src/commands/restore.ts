import type { Restored, RestoreOptions } from '@bridle/server/installation';
import { Command } from 'commander';
import { CommandError } from '../failure.ts';
import { dataOption, installationOf } from '../options.ts';
import { printJson, printLines } from '../output.ts';
import { withProgress } from '../with-progress.ts';

interface Options extends RestoreOptions {
  cancelUnfinished?: boolean;
  data: string;
  json?: boolean;
}

function report({ replaced, cancelled = [], waiting = [] }: Restored): string[] {
  return [
    'Restored. Start the server.',
    replaced && `The database that was there is in ${replaced}.`,
    cancelled.length > 0 &&
      `Runs cancelled, since they may have gone on after the backup: ${cancelled.length}. Retry those that did not.`,
    waiting.length > 0 &&
      `Runs that wait for a person: ${waiting.length}. They may have been decided after the backup, so check before you approve.`,
  ].filter((line) => typeof line === 'string');
}

async function run(file: string | undefined, { cancelUnfinished, data, json, ...options }: Options): Promise<void> {
  const installation = installationOf(data);
  if (file === undefined && !installation.databaseUrl) throw new CommandError('usage', 'Name the backup to restore.');
  if (installation.databaseUrl && (options.resume || options.replace)) {
    throw new CommandError('usage', '--resume and --replace are for SQLite. After pg_restore alone, all runs resume.');
  }
  if (file === undefined && !cancelUnfinished) {
    const detail =
      'On PostgreSQL this restores nothing: it cancels the runs that are under way, queued or asleep. After pg_restore, ask for that with --cancel-unfinished.';
    throw new CommandError('usage', detail);
  }
  if (cancelUnfinished && options.resume) throw new CommandError('usage', 'Choose --resume or --cancel-unfinished.');
  const { finishRestore, restore } = await import('@bridle/server/installation');
  const restored = await withProgress(({ show }) =>
    file === undefined ? finishRestore(installation, show) : restore(installation, file, options, show),
  );
  if (json) printJson(restored);
  else printLines(report(restored));
}

export const restoreCommand = new Command('restore')
  .description('put a backup in place, and cancel the runs in it that could repeat their work')
  .argument('[file]', 'what "bridle backup" wrote; on PostgreSQL none, after pg_restore')
  .option('--replace', 'set aside the database that the folder has')
  .option('--resume', 'cancel nothing: no server has run since the backup')
  .option('--cancel-unfinished', 'needed on PostgreSQL: cancel the runs that are under way, queued or asleep')
  .option('--json', 'print the ids of the unfinished runs as JSON')
  .addOption(dataOption())
  .action(run);
