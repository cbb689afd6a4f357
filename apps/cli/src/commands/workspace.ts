import { Command } from 'commander';

export const workspaceCommand = new Command('workspace')
  .description('list and delete workspaces on a running server (BRIDLE_URL, BRIDLE_API_KEY)')
  .addCommand(
    new Command('list')
      .description('list your workspaces, with their ids and your role')
      .option('--json', 'print them as JSON')
      .action(async (options) => (await import('../people/removals.ts')).listWorkspaces(options)),
  )
  .addCommand(
    new Command('delete')
      .description('delete a workspace that you are an owner of, with all that it holds')
      .argument('<id>')
      .option('--yes', 'delete it; without this, only say what it holds')
      .option('--json', 'print what it held as JSON')
      .action(async (id, options) => (await import('../people/removals.ts')).deleteWorkspace(id, options)),
  );
