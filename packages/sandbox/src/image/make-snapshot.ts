// Usage: make-snapshot.ts FOLDER. Adds the worker's code, and Python's memory with `python/` imported, to the library.
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { limits } from '@bridle/flow';
import { loadPyodide } from 'pyodide';
import { build } from 'tsdown';
import { sandboxLimits } from '../limits.ts';

const folder = resolve(process.argv[2] ?? '');
const sources = join(import.meta.dirname, '..');
process.env.TZ = 'UTC';

await build({
  config: false,
  entry: { worker: join(sources, 'worker', 'main.ts') },
  outDir: folder,
  platform: 'node',
  target: 'node26',
  fixedExtension: true,
  clean: false,
  dts: false,
  logLevel: 'warn',
});

const pyodide = await loadPyodide({
  stdLibURL: join(folder, 'library.zip'),
  jsglobals: Object.create(null),
  _makeSnapshot: true,
  _sysExecutable: '/bin/python',
});
const guest = '/lib/python3.14/site-packages/_bridle';
pyodide.FS.mkdirTree(guest);
for (const name of globSync('*.py', { cwd: join(sources, 'python') })) {
  pyodide.FS.writeFile(`${guest}/${name}`, readFileSync(join(sources, 'python', name)));
}
pyodide.FS.writeFile(`${guest}/limits.json`, JSON.stringify({ ...limits, ...sandboxLimits }));
pyodide.runPython('__import__("importlib").invalidate_caches(); __import__("_bridle.warm").warm.warm()');
writeFileSync(join(folder, 'snapshot.bin'), pyodide.makeMemorySnapshot());
