import { CommanderError } from 'commander';
import { chatCommand } from './commands/chat.ts';
import { serveCommand } from './commands/serve.ts';
import { workerCommand } from './commands/worker.ts';
import { exitCodes, failureOf } from './failure.ts';
import { printJson, tell } from './output.ts';
import { program } from './program.ts';

function fail(code: string, detail: string, exitCode: number): void {
  // The arguments may be what could not be parsed.
  if (process.argv.includes('--json')) printJson({ error: { code, detail } });
  process.exitCode = exitCode;
}

// The reader has gone, as `head` does. A server outlives it, and a chat first stops its turn.
program.hook('preAction', (_, command) => {
  if (![serveCommand, workerCommand, chatCommand].includes(command))
    process.stdout.on('error', () => process.exit(exitCodes.failed));
});
try {
  await program.parseAsync();
} catch (error) {
  const failure = failureOf(error);
  if (error instanceof CommanderError) {
    if (error.exitCode !== 0) fail('usage', error.message.replace(/^error: /, ''), exitCodes.unusable);
  } else if (failure) {
    tell(failure.detail);
    fail(failure.code, failure.detail, failure.exitCode);
  } else {
    console.error(error);
    fail('internal', String(error), exitCodes.failed);
  }
}
