import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import type { Rolldown } from 'tsdown';

const wasmReference = /import\.meta\.resolve\(\s*'([^']+\.(?:wasm|so))',?\s*\)/g;

/** Copies each file named as `import.meta.resolve('library/name.wasm')`, or `.so`, beside the bundle, and gives its URL there. */
export function wasmAssets(): Rolldown.Plugin {
  return {
    name: 'wasm-assets',
    transform: {
      filter: { id: { exclude: /node_modules/ }, code: 'import.meta.resolve' },
      handler(code, importer) {
        return code.replace(wasmReference, (_reference, name: string) => {
          const source = readFileSync(createRequire(importer).resolve(name));
          return `import.meta.ROLLUP_FILE_URL_${this.emitFile({ type: 'asset', fileName: basename(name), source })}`;
        });
      },
    },
  };
}
