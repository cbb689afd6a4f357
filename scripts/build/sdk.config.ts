import { join } from 'node:path';
import { defineConfig } from 'tsdown';
import { dist, root } from '../launcher/paths.js';

const sdk = join(root, 'packages', 'sdk');
const coreJs = (name: string): string => join(sdk, 'node_modules', 'core-js-pure', 'es', 'json', `${name}.js`);

// `bridle/sdk` runs in the user's own Node, and imports nothing: neither does its file of types.
export default defineConfig({
  cwd: root,
  entry: join(sdk, 'src', 'index.ts'),
  outDir: join(dist, 'sdk'),
  platform: 'neutral',
  target: 'node20',
  fixedExtension: false,
  dts: true,
  deps: { onlyBundle: false },
  // The SDK needs little of @bridle/flow, whose other modules build schemas as they load.
  treeshake: { moduleSideEffects: (id) => id.includes('core-js-pure') },
  inputOptions: {
    resolve: { mainFields: ['module', 'main'] },
    transform: {
      // Node 20's JSON would round a large integer. These leave the global alone, and are the native ones on a later Node.
      inject: {
        'JSON.parse': coreJs('parse'),
        'JSON.stringify': coreJs('stringify'),
        'JSON.rawJSON': coreJs('raw-json'),
      },
    },
  },
  report: false,
});
