import { join } from 'node:path';
import type { Rolldown } from 'tsdown';
import { root } from '../launcher/paths.js';

const coreJs = join(root, 'packages', 'sdk', 'node_modules', 'core-js-pure', 'es', 'json');
const files = { parse: 'parse.js', stringify: 'stringify.js', rawJSON: 'raw-json.js' };
const call = /\bJSON\.(parse|stringify|rawJSON)\(/g;

/**
 * Points our calls of `JSON` at core-js, since Node 20's own would round a large integer. The global is left alone, and
 * a later Node's functions are used as they are.
 */
export function exactJson(): Rolldown.Plugin {
  const imports = Object.entries(files).map(
    ([name, file]) => `import JSON$${name} from ${JSON.stringify(join(coreJs, file))};`,
  );
  return {
    name: 'exact-json',
    transform: {
      filter: { id: { exclude: [/node_modules/, /\.d\.ts$/] }, code: 'JSON.' },
      handler: (code) => imports.join('') + code.replace(call, (_call, name: string) => `JSON$${name}(`),
    },
  };
}
