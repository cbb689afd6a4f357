import { Command } from 'commander';
import { dataOption, placeOf } from '../options.ts';

async function create(email: string, { data }: { data: string }): Promise<void> {
  const { createFullKey } = await import('@bridle/server/admin');
  console.log(await createFullKey(placeOf(data), email));
}

export const keyCommand = new Command('key')
  .description('manage API keys')
  .addCommand(
    new Command('create')
      .description('print a new key that can do all that the account can')
      .argument('<email>')
      .addOption(dataOption())
      .action(create),
  );
