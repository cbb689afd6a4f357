import { cpSync } from 'node:fs';
import { join } from 'node:path';
import type { Rolldown } from 'tsdown';
import { dist, root } from '../launcher/paths.js';

const name = 'better-sqlite3';

/**
 * Ships better-sqlite3 beside the bundle, with its Node-API binaries for every platform. As a dependency, it would make
 * npm warn under Node 20, and run node-gyp, which needs Python and make, on every install from a lockfile.
 */
export function sqliteCopy(): Rolldown.Plugin {
  return {
    name: 'sqlite-copy',
    resolveId: {
      order: 'pre',
      filter: { id: new RegExp(`^${name}$`) },
      handler: () => ({ id: `./${name}/lib/index.js`, external: 'absolute' }),
    },
    writeBundle() {
      const installed = join(root, 'packages', 'store', 'node_modules', name);
      for (const part of ['package.json', 'LICENSE', 'lib', 'prebuilds']) {
        cpSync(join(installed, part), join(dist, name, part), { recursive: true });
      }
    },
  };
}
