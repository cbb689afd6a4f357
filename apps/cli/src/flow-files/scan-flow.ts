import { describeProblem } from '@bridle/flow';
import type { Finding } from '@bridle/flow/scan';
import { scanBundle } from '@bridle/server/scan-file';
import { exitCodes } from '../failure.ts';
import { printJson, printLines, tell } from '../output.ts';
import { readBundle } from '../read-file.ts';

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

/** `bridle scan`. */
export async function scanFlow(file: string, { json }: { json?: boolean }): Promise<void> {
  const { findings, errors } = scanBundle(await readBundle(file));
  const unscanned = errors.map((error) =>
    leftOut.has(error.code)
      ? `Node "${error.node}" uses what is not in the file. Scan the flow's export to include it.`
      : describeProblem(error),
  );
  for (const line of unscanned) tell(`not scanned in full: ${line}`);
  if (json)
    printJson({ findings: findings.map(({ fix, ...finding }) => ({ ...finding, fix: fix?.label })), unscanned });
  else printLines(linesOf(findings));
  if (findings.some(({ severity }) => severity === 'high')) process.exitCode = exitCodes.failed;
  else if (errors.some(({ code }) => !leftOut.has(code))) process.exitCode = exitCodes.unusable;
}
