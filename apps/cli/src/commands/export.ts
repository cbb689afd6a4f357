import { Command, InvalidArgumentError } from 'commander';

function version(text: string): number | 'live' {
  if (text === 'live') return text;
  if (/^v?[1-9]\d{0,8}$/.test(text)) return Number(text.replace('v', ''));
  throw new InvalidArgumentError('It must be a version’s number, or live.');
}

export const exportCommand = new Command('export')
  .description('save flows from a running server as files that diff well (BRIDLE_URL, BRIDLE_API_KEY)')
  .argument('[slug...]')
  .option('--all', 'every flow; with --version live, every published one')
  .option('-o, --out <path>', 'a folder for SLUG.json, or for one flow a file that ends in .json; else stdout')
  .option('--version <n|live>', 'a published version instead of the draft', version)
  .option('--tests', 'include the test cases, which hold the data of real runs')
  .option('--allow-credentials', 'export what looks like a credential as it is, after a false alarm')
  .option('--check', 'write nothing, and exit 1 if a file would change')
  .option('--json', 'print what was written as JSON')
  .action(async (slugs, options) => (await import('../flow-files/export-flows.ts')).exportFlows(slugs, options));
