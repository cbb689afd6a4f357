import { Command } from 'commander';
import { dataOption, installationOf } from '../options.ts';
import { printJson, printLines } from '../output.ts';
import { withProgress } from '../with-progress.ts';

async function rotate({ data, json }: { data: string; json?: boolean }): Promise<void> {
  const { rotateMasterKey } = await import('@bridle/server/installation');
  const wanted = process.env.BRIDLE_NEW_MASTER_KEY || undefined;
  const rotated = await withProgress(({ show }) => rotateMasterKey(installationOf(data), wanted, show));
  if (json) return printJson(rotated);
  printLines([
    `Values encrypted with the new key: ${rotated.values}. Everyone is signed out.`,
    rotated.keyFile
      ? `The new key is in ${rotated.keyFile}. Earlier backups need the former one, now in ${rotated.formerKeyFile}.`
      : 'Set BRIDLE_MASTER_KEY to the new key, for every server and worker. Earlier backups need the former one.',
  ]);
}

export const rotateMasterKeyCommand = new Command('rotate-master-key')
  .description('encrypt a stopped installation with a new master key (BRIDLE_NEW_MASTER_KEY, or a random one)')
  .option('--json', 'print the outcome as JSON')
  .addOption(dataOption())
  .action(rotate);
