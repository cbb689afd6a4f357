import { busyConnections, type Figures } from './measure.ts';
import type { Reading } from './probes/probe.ts';
import { median } from './statistics.ts';

const rows: { label: string; digits: number; read: (figures: Figures) => number[] }[] = [
  { label: `Runs/s at ${busyConnections} connections`, digits: 0, read: ({ rates }) => rates },
  { label: 'Median ms at 1 connection', digits: 2, read: ({ latenciesMs }) => latenciesMs },
  { label: 'Start to healthy, ms', digits: 0, read: ({ startMs }) => [startMs] },
  { label: 'Memory idle, MiB', digits: 0, read: ({ idleMiB }) => [idleMiB] },
  { label: 'Memory after load, MiB', digits: 0, read: ({ loadedMiB }) => loadedMiB },
  { label: 'Bytes stored per run', digits: 0, read: ({ bytesPerRun }) => [bytesPerRun] },
];

function format(value: number, digits: number): string {
  return value.toLocaleString('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/** Ratios are taken within each round, since rounds differ by more than the products do on a busy machine. */
function describeRatio(ours: number[], theirs: number[]): string {
  const ratios = ours.map((value, round) => value / (theirs[round] ?? 0));
  if (!ratios.every(Number.isFinite)) return '';
  const range = ratios.length > 1 ? ` (${format(Math.min(...ratios), 2)} to ${format(Math.max(...ratios), 2)})` : '';
  return format(median(ratios), 2) + range;
}

/** One workload's figures as a Markdown table. */
export function report(name: string, bridle: Figures, nodeRed?: Figures): string {
  const table = [
    [`\`${name}\``, 'Bridle', ...(nodeRed ? ['Node-RED', 'Bridle / Node-RED'] : [])],
    ...rows.map(({ label, digits, read }) => [
      label,
      format(median(read(bridle)), digits),
      ...(nodeRed ? [format(median(read(nodeRed)), digits), describeRatio(read(bridle), read(nodeRed))] : []),
    ]),
  ];
  const widths = (table[0] ?? []).map((_, column) => Math.max(...table.map((row) => row[column]?.length ?? 0)));
  const rule = widths.map((width) => '-'.repeat(width));
  const lines = table
    .toSpliced(1, 0, rule)
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`);
  return `${lines.join('\n')}\n\nBridle gave ${format(bridle.answers, 0)} correct answers, and stored as many runs.\n`;
}

/** A probe's reading as a row of a Markdown table, to three digits. */
export function reportReading(probe: string, [label, ...cells]: Reading): string {
  const figures = cells.map((cell) => cell.toLocaleString('en-US', { maximumSignificantDigits: 3 }));
  return `| \`${probe}\` | ${label} | ${figures.join(' | ')} |`;
}
