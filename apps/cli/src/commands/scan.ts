import { Command } from 'commander';

export const scanCommand = new Command('scan')
  .description('find where a flow file or an export can do harm, with no server; exits 1 on a high finding')
  .argument('<file>')
  .option('--json', 'print the findings as JSON')
  .action(async (file, options) => (await import('../flow-files/scan-flow.ts')).scanFlow(file, options));
