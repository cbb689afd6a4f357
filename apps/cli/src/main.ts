import { Command } from 'commander';
import { chatCommand } from './commands/chat.ts';
import { keyCommand } from './commands/key.ts';
import { scanCommand } from './commands/scan.ts';
import { serveCommand } from './commands/serve.ts';
import { testCommand } from './commands/test.ts';
import { userCommand } from './commands/user.ts';
import { explainsItself } from './explains-itself.ts';

const program = new Command('bridle')
  .description('A visual editor and runtime for AI agents that act on real APIs')
  .addCommand(serveCommand)
  .addCommand(testCommand)
  .addCommand(scanCommand)
  .addCommand(userCommand)
  .addCommand(keyCommand)
  .addCommand(chatCommand);

try {
  await program.parseAsync();
} catch (error) {
  console.error(explainsItself(error) ? `bridle: ${error.message}` : error);
  process.exitCode = 1;
}
