import { readFile } from 'node:fs/promises';
import { BridleError } from '@bridle/flow';
import { Command } from 'commander';

/** A file's text may hold control codes. */
function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}

async function test(files: string[], { json }: { json?: boolean }): Promise<void> {
  const { testFile } = await import('@bridle/server/test-file');
  const results = [];
  for (const file of files) {
    const own = await testFile(await readFile(file, 'utf8'), file);
    if (own.length === 0) throw new BridleError('no_tests', `${file} has no test cases. Export the flow with them.`);
    results.push(...own.map(({ name, passed, differences }) => ({ file, name, passed, differences })));
  }
  const failed = results.filter(({ passed }) => !passed).length;
  const lines = results.flatMap(({ file, name, passed, differences }) => [
    `${passed ? 'ok    ' : 'FAILED'} ${file}: ${name}`,
    ...differences.map((difference) => `       ${difference}`),
  ]);
  console.log(
    json
      ? JSON.stringify({ results })
      : `${lines.map(printable).join('\n')}\n${results.length - failed} passed, ${failed} failed`,
  );
  if (failed > 0) process.exitCode = 1;
}

export const testCommand = new Command('test')
  .description('replay the test cases of exported flows, with no server, secret or network')
  .argument('<file...>')
  .option('--json', 'print the results as JSON')
  .action(test);
