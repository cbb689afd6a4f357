import { readFile } from 'node:fs/promises';
import { BridleError } from '@bridle/flow';
import type { TestResult } from '@bridle/flow/api';
import { Command } from 'commander';
import { explainsItself } from '../explains-itself.ts';
import { printable } from '../printable.ts';

type FileResult = Pick<TestResult, 'name' | 'passed' | 'differences'> & { file: string };

async function resultsOf(file: string): Promise<FileResult[]> {
  const { testFile } = await import('@bridle/server/test-file');
  const results = await testFile(await readFile(file, 'utf8'), 'The file');
  if (results.length === 0) throw new BridleError('no_tests', 'It has no test cases. Export the flow with them.');
  return results.map(({ name, passed, differences }) => ({ file, name, passed, differences }));
}

async function test(files: string[], { json }: { json?: boolean }): Promise<void> {
  const results: FileResult[] = [];
  const errors: { file: string; detail: string }[] = [];
  for (const file of files) {
    try {
      results.push(...(await resultsOf(file)));
    } catch (error) {
      if (!explainsItself(error)) throw error;
      errors.push({ file, detail: error.message });
      console.error(printable(`bridle: ${file}: ${error.message}`));
    }
  }
  const failed = results.filter(({ passed }) => !passed).length;
  const untested = errors.length > 0 ? `, ${errors.length} of ${files.length} files not tested` : '';
  const lines = [
    ...results.flatMap(({ file, name, passed, differences }) => [
      `${passed ? 'ok    ' : 'FAILED'} ${file}: ${name}`,
      ...differences.map((difference) => `       ${difference}`),
    ]),
    `${results.length - failed} passed, ${failed} failed${untested}`,
  ];
  console.log(json ? JSON.stringify({ results, errors }) : lines.map(printable).join('\n'));
  if (failed + errors.length > 0) process.exitCode = 1;
}

export const testCommand = new Command('test')
  .description('replay the test cases of exported flows, with no server, secret or network')
  .argument('<file...>')
  .option('--json', 'print the results as JSON')
  .action(test);
