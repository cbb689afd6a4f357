import { builtinModules } from 'node:module';
import { join } from 'node:path';
import { defineConfig, type Rolldown } from 'tsdown';
import { dist, root } from '../launcher/paths.js';
import { exactJson } from './exact-json.ts';

/** The types of Zod's translations are CommonJS, which cannot be bundled, and no type of ours refers to them. */
const withoutZodLocales: Rolldown.Plugin = {
  name: 'without-zod-locales',
  load: { filter: { id: /zod.v4.locales.index\.d\.c?ts$/ }, handler: () => 'export {};' },
};

// `bridle/sdk` runs in the user's own Node, and imports nothing: neither does its file of types.
export default defineConfig({
  cwd: root,
  entry: join(root, 'packages', 'sdk', 'src', 'index.ts'),
  outDir: join(dist, 'sdk'),
  platform: 'neutral',
  target: 'node20',
  fixedExtension: false,
  dts: true,
  deps: { onlyBundle: false, neverBundle: [...builtinModules] },
  // The SDK needs little of @bridle/flow, whose other modules build schemas as they load.
  treeshake: { moduleSideEffects: (id) => id.includes('core-js-pure') },
  inputOptions: { resolve: { mainFields: ['module', 'main'] } },
  plugins: [withoutZodLocales, exactJson()],
  report: false,
});
