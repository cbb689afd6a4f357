import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { say } from './messages.js';
import { root } from './paths.js';

/** @import { Step } from './steps.js' */

const folder = join(root, 'dist', 'python');
const sources = 'packages/sandbox/src';
const libraryInputs = ['packages/sandbox/package.json', `${sources}/image`];
const snapshotInputs = ['python', 'worker', 'frames.ts', 'limits.ts'].map((name) => `${sources}/${name}`);

/** @type {(name: string, result: string, inputs: string[]) => Step} */
const step = (name, result, inputs) => ({
  inputs,
  stamp: `dist/python/.${name}-stamp`,
  isDamaged: () => !existsSync(join(folder, result)),
  async run() {
    say(`Building Python's ${name}.`);
    await promisify(execFile)(process.execPath, [join(root, sources, 'image', `make-${name}.ts`), folder]);
  },
});

/** The steps that make `dist/python`, which is all that a Python worker reads. */
export const pythonImage = [
  step('library', 'library.zip', libraryInputs),
  step('snapshot', 'snapshot.bin', [...libraryInputs, ...snapshotInputs, 'packages/flow/src/limits.ts']),
];
