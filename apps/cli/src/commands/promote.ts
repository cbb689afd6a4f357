import { Command } from 'commander';

export const promoteCommand = new Command('promote')
  .description(
    'publish flows of the workspace of BRIDLE_SOURCE_KEY in that of BRIDLE_API_KEY, with their tools and sub-flows',
  )
  .argument('<slug...>', 'published flows of the source')
  .option('--dry-run', 'show the difference and what the target lacks, and change nothing')
  .option('--check', 'the same, and exit with 1 if anything differs')
  .option('--expect <digest>', 'refuse unless it is what the dry run with this digest showed')
  .option('--note <text>', 'add this to the new versions’ note')
  .option('--overwrite', 'replace what was made, fixed or drafted in the target')
  .option('--accept-findings <reason>', 'accept the scan’s high findings that the source has not, for this reason')
  .option('--skip-tests', 'do not run the target’s test cases')
  .option('--skip-callers', 'go on although a calling flow uses a name that a version lacks')
  .option('--allow-credentials', 'copy what looks like a credential, after a false alarm')
  .option('--json', 'print the report as JSON')
  .action(async (slugs, options) => (await import('../promote/promote-flows.ts')).promoteFlows(slugs, options));
