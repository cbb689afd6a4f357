import { ok } from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCommand } from '../../e2e/support/product.ts';
import { chainOf } from './flow-shapes.ts';
import { labelFor, sizesFrom } from './growth.ts';
import { medianMs, type Reading } from './probe.ts';

const NODES = 10;

/** The `bridle` command from its start to its end. */
export async function commandLine(folder: string): Promise<Reading[]> {
  const time = (args: string[], expected: string): Promise<number> =>
    medianMs(3, async () => ok((await runCommand({ dataDir: folder }, args)).includes(expected), `bridle ${args[0]}`));
  const scans = [];
  const runs = [];
  for (const count of sizesFrom(NODES)) {
    const file = join(folder, `chain-${count}.json`);
    writeFileSync(file, JSON.stringify({ format: 1, name: 'Chain', ...chainOf(count) }));
    scans.push(await time(['scan', file, '--json'], '"findings"'));
    runs.push(await time(['run', file, '--input', '{"n":0}'], String(count)));
  }
  return [
    ['`bridle --help`', await time(['--help'], 'serve')],
    [labelFor('`bridle scan` of # nodes', NODES), ...scans],
    [labelFor('`bridle run` of # nodes', NODES), ...runs],
  ];
}
