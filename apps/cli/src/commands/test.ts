import { Command } from 'commander';

export const testCommand = new Command('test')
  .description('replay the test cases of exported flows, with no server, secret or network')
  .argument('<path...>', 'a file, a folder of .json files, or - for standard input')
  .option('--json', 'print the results as JSON')
  .action(async (paths, options) => (await import('../flow-files/test-flows.ts')).testFlows(paths, options));
