import { Command } from 'commander';
import { dataOption, installationOf } from '../options.ts';

async function create(
  email: string,
  { data, workspace, json }: { data: string; workspace?: string; json?: boolean },
): Promise<void> {
  const { createFullKey } = await import('@bridle/server/admin');
  const key = await createFullKey(installationOf(data), email, workspace);
  console.log(json ? JSON.stringify({ key }) : key);
}

export const keyCommand = new Command('key')
  .description('manage API keys')
  .addCommand(
    new Command('create')
      .description('print a new key that acts as a person, with their role in one workspace')
      .argument('<email>')
      .option('--workspace <id>', 'the workspace (default: their own)')
      .option('--json', 'print it as JSON')
      .addOption(dataOption())
      .action(create),
  );
