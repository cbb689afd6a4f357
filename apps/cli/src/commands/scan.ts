import { readFile } from 'node:fs/promises';
import { describeProblem } from '@bridle/flow';
import type { Finding } from '@bridle/flow/scan';
import { Command } from 'commander';
import { printable } from '../printable.ts';

/** A plain flow file names its account's tools and flows without holding them, which is no fault of its own. */
const leftOut = new Set(['unknown_tool', 'unknown_flow']);

function linesOf(findings: Finding[]): string[] {
  const high = findings.filter(({ severity }) => severity === 'high').length;
  return [
    ...findings.flatMap(({ severity, category, nodes, explanation }) => [
      `${severity.padEnd(6)} ${category}  ${nodes.join(' → ')}`,
      `       ${explanation}`,
    ]),
    findings.length === 0 ? 'No findings' : `${findings.length} found, ${high} high`,
  ];
}

async function scan(file: string, { json }: { json?: boolean }): Promise<void> {
  const { scanFile } = await import('@bridle/server/scan-file');
  const { findings, errors } = scanFile(await readFile(file, 'utf8'), file);
  const unscanned = errors.map((error) =>
    leftOut.has(error.code)
      ? `Node "${error.node}" uses what is not in the file. Scan the flow's export to include it.`
      : describeProblem(error),
  );
  for (const line of unscanned) console.error(printable(`bridle: not scanned in full: ${line}`));
  const reported = findings.map(({ fix, ...finding }) => ({ ...finding, fix: fix?.label }));
  console.log(json ? JSON.stringify({ findings: reported, unscanned }) : linesOf(findings).map(printable).join('\n'));
  if (findings.some(({ severity }) => severity === 'high') || errors.some(({ code }) => !leftOut.has(code))) {
    process.exitCode = 1;
  }
}

export const scanCommand = new Command('scan')
  .description('find where a flow file or an export can do harm, with no server; exits 1 on a high finding')
  .argument('<file>')
  .option('--json', 'print the findings as JSON')
  .action(scan);
