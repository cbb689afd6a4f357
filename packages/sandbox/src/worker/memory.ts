import type { Interpreter } from './boot.ts';

const pageBytes = 65_536;
const zeroPage = Buffer.alloc(pageBytes);

/** The pages that differ from the saved ones. */
export type MemoryChanges = { offset: number; content: Buffer }[];

export interface SavedMemory {
  /** Puts every byte, and the stack pointer, back. */
  restore(): void;
  changes(): MemoryChanges;
  /** On restored memory, brings back the state that `changes` were taken in. */
  apply(changes: MemoryChanges): void;
}

/** Saves the interpreter's memory as it is now. */
export function saveMemory({ exports, pyodide }: Interpreter): SavedMemory {
  const stackPointer = exports.__stack_pointer.value;
  const start = Buffer.from(exports.memory.buffer);
  // What lies below the stack pointer is spent, and zeros need no copy.
  start.fill(0, pyodide._module.___stack_low, stackPointer);
  const pages = Array.from({ length: start.length / pageBytes }, (_, index) => {
    const page = start.subarray(index * pageBytes, (index + 1) * pageBytes);
    return page.equals(zeroPage) ? zeroPage : Buffer.from(page);
  });
  function restore(): void {
    const memory = Buffer.from(exports.memory.buffer);
    for (let offset = 0; offset < memory.length; offset += pageBytes) {
      const page = pages[offset / pageBytes] ?? zeroPage;
      // Reading is quicker than writing, and leaves pages that were never touched out of resident memory.
      if (page !== zeroPage || zeroPage.compare(memory, offset, offset + pageBytes) !== 0) memory.set(page, offset);
    }
    exports.__stack_pointer.value = stackPointer;
  }
  function changes(): MemoryChanges {
    const memory = Buffer.from(exports.memory.buffer).fill(0, pyodide._module.___stack_low, stackPointer);
    const found: MemoryChanges = [];
    for (let offset = 0; offset < memory.length; offset += pageBytes) {
      const page = memory.subarray(offset, offset + pageBytes);
      if (!page.equals(pages[offset / pageBytes] ?? zeroPage)) found.push({ offset, content: Buffer.from(page) });
    }
    return found;
  }
  function apply(changed: MemoryChanges): void {
    const memory = Buffer.from(exports.memory.buffer);
    for (const { offset, content } of changed) memory.set(content, offset);
  }
  return { restore, changes, apply };
}
