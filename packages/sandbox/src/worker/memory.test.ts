import { expect, test } from 'vitest';
import { saveMemory } from './memory.ts';

test('every byte is put back, and memory that has grown is cleared', () => {
  const memory = new WebAssembly.Memory({ initial: 4 });
  const exports = { memory, __stack_pointer: { value: 1024 } };
  Buffer.from(memory.buffer).write('the snapshot', 70_000);
  const expected = Buffer.concat([Buffer.from(memory.buffer), Buffer.alloc(65_536)]);
  const { restore } = saveMemory({ exports, pyodide: { _module: { ___stack_low: 0 } } });

  memory.grow(1);
  Buffer.from(memory.buffer).fill('secret');
  exports.__stack_pointer.value = 16;
  restore();

  expect(Buffer.from(memory.buffer).equals(expected)).toBe(true);
  expect(exports.__stack_pointer.value).toBe(1024);
});
