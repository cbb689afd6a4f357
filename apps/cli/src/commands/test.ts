import { Command } from 'commander';

export const testCommand = new Command('test')
  .description('replay the test cases of exported flows, with no server, secret or network')
  .argument('<file...>')
  .option('--json', 'print the results as JSON')
  .action(async (files, options) => (await import('../flow-files/test-flows.ts')).testFlows(files, options));
