import { Command } from 'commander';
import { dataOption, installationOf } from '../options.ts';

async function create(email: string, { data, json }: { data: string; json?: boolean }): Promise<void> {
  const { createFullKey } = await import('@bridle/server/admin');
  const key = await createFullKey(installationOf(data), email);
  console.log(json ? JSON.stringify({ key }) : key);
}

export const keyCommand = new Command('key')
  .description('manage API keys')
  .addCommand(
    new Command('create')
      .description('print a new key that can do all that the account can')
      .argument('<email>')
      .option('--json', 'print it as JSON')
      .addOption(dataOption())
      .action(create),
  );
