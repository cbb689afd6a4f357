import type { Interpreter } from './boot.ts';

const pageBytes = 65_536;
const zeroPage = Buffer.alloc(pageBytes);

/** Gives the function that puts every byte of the interpreter's memory, and its stack pointer, back as they are now. */
export function saveMemory({ exports, pyodide }: Interpreter): () => void {
  const stackPointer = exports.__stack_pointer.value;
  const start = Buffer.from(exports.memory.buffer);
  // What lies below the stack pointer is spent, and zeros need no copy.
  start.fill(0, pyodide._module.___stack_low, stackPointer);
  const pages = Array.from({ length: start.length / pageBytes }, (_, index) => {
    const page = start.subarray(index * pageBytes, (index + 1) * pageBytes);
    return page.equals(zeroPage) ? zeroPage : Buffer.from(page);
  });
  return () => {
    const memory = Buffer.from(exports.memory.buffer);
    for (let offset = 0; offset < memory.length; offset += pageBytes) {
      const page = pages[offset / pageBytes] ?? zeroPage;
      // Reading is quicker than writing, and leaves pages that were never touched out of resident memory.
      if (page !== zeroPage || zeroPage.compare(memory, offset, offset + pageBytes) !== 0) memory.set(page, offset);
    }
    exports.__stack_pointer.value = stackPointer;
  };
}
