import { Command, type ErrorOptions, Option } from 'commander';
import { dataOption, installationOf } from '../options.ts';
import { printJson, printLines } from '../output.ts';
import { withProgress } from '../with-progress.ts';

/** Commander quotes an argument that it cannot place, and here that may hold a password. */
class DiscreetCommand extends Command {
  override error(message: string, options?: ErrorOptions): never {
    return super.error(message.replace(/:\/\/.*/, '://…'), options);
  }
}

async function migrate({ to, data, json }: { to: string; data: string; json?: boolean }): Promise<void> {
  const { moveToPostgres } = await import('@bridle/server/installation');
  const moved = await withProgress(({ show }) => moveToPostgres(installationOf(data), to.trim(), show));
  if (json) return printJson(moved);
  const rows = Object.values(moved.rows).reduce((sum, count) => sum + count, 0);
  printLines([
    `Copied ${rows} rows to ${moved.target}.`,
    'Start Bridle with BRIDLE_DATABASE_URL and the same master key. The SQLite database is kept, and no longer served.',
  ]);
}

export const migrateCommand = new DiscreetCommand('migrate')
  .description('move a stopped installation from SQLite to an empty PostgreSQL database')
  .addOption(new Option('--to <url>', 'the PostgreSQL database').env('BRIDLE_DATABASE_URL').makeOptionMandatory())
  .option('--json', 'print the number of rows in each table as JSON')
  .addOption(dataOption())
  .action(migrate);
