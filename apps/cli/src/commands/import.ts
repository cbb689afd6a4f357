import { Command } from 'commander';

export const importCommand = new Command('import')
  .description('create or update drafts on a running server, from files or folders (BRIDLE_URL, BRIDLE_API_KEY)')
  .argument('<path...>', 'SLUG.json, a folder of such files, or - for standard input')
  .option('--slug <slug>', 'for one file: its slug, in place of the file’s name')
  .option('--publish', 'publish what changed, through the scan and the test cases')
  .option('--note <text>', 'the new versions’ note')
  .option('--accept-findings <reason>', 'accept the scan’s high findings, for this reason')
  .option('--skip-tests', 'do not run the test cases')
  .option('--skip-callers', 'publish although a calling flow uses a name that the version lacks')
  .option('--json', 'print the reports as JSON')
  .action(async (paths, options) => (await import('../flow-files/import-flows.ts')).importFlows(paths, options));
