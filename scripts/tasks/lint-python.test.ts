import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { lintPython } from './lint-python.ts';

function checkoutWith(source) {
  const folder = mkdtempSync(join(tmpdir(), 'bridle-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'packages/one/src'), { recursive: true });
  const file = join(folder, 'packages/one/src/tool.py');
  writeFileSync(file, source);
  return { folder, file };
}

test.for([
  ['import os\n', 'tool.py:1:8 F401'],
  ['def run(count) -> None:\n    print(count)\n', 'tool.py:1:9 ANN001'],
  ['def run(:\n', 'invalid-syntax'],
])('%j fails with its place and its rule', ([source, fault]) => {
  expect(() => lintPython(false, checkoutWith(source).folder)).toThrow(fault);
});

test('a file that is not formatted fails until it is written', () => {
  const { folder, file } = checkoutWith("NAME='ada'\n");
  expect(() => lintPython(false, folder)).toThrow('tool.py is not formatted');
  lintPython(true, folder);
  expect(readFileSync(file, 'utf8')).toBe('NAME = "ada"\n');
  lintPython(false, folder);
});
