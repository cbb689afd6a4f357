import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Diagnostic, PositionEncoding, Workspace } from '@astral-sh/ruff-wasm-nodejs';
import { LaunchError } from '../launcher/messages.js';
import { root } from '../launcher/paths.js';

// This build of Ruff reads no files, so its settings are here.
const ruff = new Workspace(
  {
    'target-version': 'py314',
    'line-length': 120,
    // `Any` is the type of what a tool returns, and a long list of words reads best as one text.
    lint: { select: ['E', 'W', 'F', 'I', 'B', 'UP', 'SIM', 'C4', 'ANN'], ignore: ['ANN401', 'SIM905'] },
  },
  PositionEncoding.Utf16,
);

/** What Ruff finds in a source, each as `LINE:COLUMN CODE MESSAGE`. */
function findFaults(source: string): string[] {
  const found: Diagnostic[] = ruff.check(source);
  return found.map(({ start_location: { row, column }, code, message }) => `${row}:${column} ${code} ${message}`);
}

/** Lints the Python sources, and checks their format or, with `write`, mends it. */
export function lintPython(write: boolean, folder = root): void {
  const paths = globSync('{apps,packages}/*/src/**/*.py', { cwd: folder });
  const faults = paths.flatMap((path) => {
    const source = readFileSync(join(folder, path), 'utf8');
    const found = findFaults(source).map((fault) => `${path}:${fault}`);
    // What does not parse cannot be formatted.
    if (found.some((fault) => fault.includes('invalid-syntax'))) return found;
    const formatted = ruff.format(source);
    if (formatted === source) return found;
    if (!write) return [...found, `${path} is not formatted. Run: npm test -- lint --write`];
    writeFileSync(join(folder, path), formatted);
    return found;
  });
  if (faults.length > 0) throw new LaunchError(`Ruff found:\n${faults.join('\n')}`);
}
