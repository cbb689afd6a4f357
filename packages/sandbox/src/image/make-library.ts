// Usage: make-library.ts FOLDER. Writes Pyodide's own files and the compiled standard library there.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { loadPyodide } from 'pyodide';
import { zoneFiles } from './zones.ts';

const folder = resolve(process.argv[2] ?? '');
mkdirSync(folder, { recursive: true });
for (const name of ['pyodide.mjs', 'pyodide.asm.mjs', 'pyodide.asm.wasm', 'pyodide-lock.json']) {
  copyFileSync(new URL(name, import.meta.resolve('pyodide')), join(folder, name));
}

const pyodide = await loadPyodide();
for (const [name, file] of zoneFiles()) {
  pyodide.FS.mkdirTree(posix.dirname(`/zones/${name}`));
  pyodide.FS.writeFile(`/zones/${name}`, file);
}
pyodide.runPython(readFileSync(join(import.meta.dirname, 'library.py'), 'utf8'));
writeFileSync(join(folder, 'library.zip'), pyodide.FS.readFile('/library.zip'));
