import { basename, dirname, resolve } from 'node:path';
import type { Rolldown } from 'tsdown';

const workerReference = /new URL\(\s*(['"])([^'"]+\.worker\.ts)\1,\s*import\.meta\.url,?\s*\)/g;

/** Makes an entry of each file named as `new URL('./name.worker.ts', import.meta.url)`, and points the URL at it. */
export function workerEntries(): Rolldown.Plugin {
  return {
    name: 'worker-entries',
    transform: {
      filter: { id: { exclude: /node_modules/ }, code: '.worker.ts' },
      handler(code, importer) {
        return code.replace(workerReference, (_reference, _quote, path: string) => {
          const entry = this.emitFile({
            type: 'chunk',
            id: resolve(dirname(importer), path),
            name: basename(path, '.ts'),
            preserveSignature: 'strict',
          });
          return `new URL(import.meta.ROLLUP_FILE_URL_${entry})`;
        });
      },
    },
  };
}
