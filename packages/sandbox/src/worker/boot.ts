import { constants, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Bridge } from './bridge.ts';
import type { HostFunction, Pyodide, WasmExports, WasmImports } from './internals.ts';

declare const WebAssembly: {
  Module: {
    new (binary: Uint8Array): object;
    imports(module: object): { module: string; name: string; kind: string }[];
  };
  Instance: new (module: object, imports: WasmImports) => { exports: WasmExports };
  instantiate(source: unknown, imports?: WasmImports): Promise<unknown>;
};

export interface Interpreter {
  pyodide: Pyodide;
  exports: WasmExports;
  /** The address of the Python function that does one job. */
  entry: number;
}

/** Pyodide has no hook for its imports, so its one call to `WebAssembly.instantiate` is caught. */
function interceptImports(bridge: Bridge): Promise<{ exports: WasmExports; hostSlots: () => number[] }> {
  const instantiate = WebAssembly.instantiate;
  return new Promise((resolve) => {
    WebAssembly.instantiate = async (source, imports) => {
      if (!imports?.env) return instantiate(source, imports);
      WebAssembly.instantiate = instantiate;
      const module = new WebAssembly.Module(source as Uint8Array);
      const wanted = WebAssembly.Module.imports(module);
      const guarded: WasmImports = {};
      for (const { module: group, name, kind } of wanted) {
        const original = imports[group]?.[name];
        guarded[group] ??= {};
        guarded[group][name] = kind === 'function' ? bridge.guard(name, original as HostFunction) : original;
      }
      const instance = new WebAssembly.Instance(module, guarded);
      const hostSlots = (): number[] =>
        wanted
          .filter(({ module: group, name }) => group === 'GOT.func' && !(name in instance.exports))
          .map(({ name }) => (guarded['GOT.func']?.[name] as { value: number } | undefined)?.value ?? 0);
      resolve({ exports: instance.exports, hostSlots });
      return { instance, module };
    };
  });
}

/** Starts Python from the image's snapshot, and closes the bridge behind it. */
export async function boot(image: string, bridge: Bridge): Promise<Interpreter> {
  // Pyodide asks `process.binding`, which the permissions deny, for constants; and imports `ws` if `require` is missing.
  Object.assign(process, { binding: () => ({ fs: constants }) });
  Object.assign(globalThis, { require: () => undefined });
  const intercepted = interceptImports(bridge);
  const { loadPyodide } = await import(pathToFileURL(join(image, 'pyodide.mjs')).href);
  const snapshot = readFileSync(join(image, 'snapshot.bin'));
  const pyodide: Pyodide = await loadPyodide({
    indexURL: image,
    stdLibURL: join(image, 'library.zip'),
    lockFileContents: readFileSync(join(image, 'pyodide-lock.json'), 'utf8'),
    jsglobals: Object.create(null),
    stdin: () => null,
    _sysExecutable: '/bin/python',
    _loadSnapshot: snapshot,
  });
  // Pyodide never lets go of the snapshot, so its bytes are taken away.
  snapshot.buffer.transfer(0);
  const entry = pyodide.runPython('__import__("_bridle.seal").seal.seal()');
  const { exports, hostSlots } = await intercepted;
  // JavaScript functions in the table can be called by address, without passing the imports.
  for (const slot of hostSlots()) if (slot > 0) exports.__indirect_function_table.set(slot, null);
  bridge.close(exports.memory);
  return { pyodide, exports, entry };
}
