import { resolve } from 'node:path';
import { Command } from 'commander';
import { dataOption, installationOf } from '../options.ts';
import { printJson, printLines } from '../output.ts';
import { withProgress } from '../with-progress.ts';

async function backup(file: string, { data, json }: { data: string; json?: boolean }): Promise<void> {
  const { backUp } = await import('@bridle/server/installation');
  const made = await withProgress(({ show }) => backUp(installationOf(data), resolve(file), show));
  if (json) return printJson(made);
  printLines([
    `Wrote ${made.file} (${(made.bytes / 2 ** 20).toFixed(1)} MiB).`,
    ...(made.missingFiles > 0
      ? [`It lacks ${made.missingFiles} of the stored files, which were removed meanwhile, or are lost.`]
      : []),
    'It does not hold the master key, and cannot be restored without it. Keep a copy of the key apart.',
  ]);
}

export const backupCommand = new Command('backup')
  .description('copy the SQLite database and the stored files to one new file, also while the server runs')
  .argument('<file>')
  .option('--json', 'print the file and its size as JSON')
  .addOption(dataOption())
  .action(backup);
