import { Command } from 'commander';

export const scanCommand = new Command('scan')
  .description('find where flow files or exports can do harm, with no server; exits 1 on a high finding')
  .argument('<path...>', 'a file, a folder of .json files, or - for standard input')
  .option('--json', 'print the findings as JSON')
  .action(async (paths, options) => (await import('../flow-files/scan-flows.ts')).scanFlows(paths, options));
