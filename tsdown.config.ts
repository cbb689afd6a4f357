import { defineConfig } from 'tsdown';
import { sqliteCopy } from './scripts/build/sqlite-copy.ts';
import { wasmAssets } from './scripts/build/wasm-assets.ts';
import { workerEntries } from './scripts/build/worker-entries.ts';

// The root package.json's `dependencies` stay outside the bundle, as each loads files of its own. All else goes in.
export default defineConfig({
  entry: { bridle: 'apps/cli/src/main.ts' },
  platform: 'node',
  target: 'node26',
  fixedExtension: false,
  dts: false,
  // dist/web is Vite's.
  clean: ['dist/*.js', 'dist/better-sqlite3', 'dist/compile-cache'],
  deps: { onlyBundle: false },
  // Its default entry hides its `require` calls from bundlers.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  plugins: [workerEntries(), wasmAssets(), sqliteCopy()],
  // Node keeps each loaded file's text in memory. Names stay, for stack traces and profiles.
  outputOptions: { comments: { legal: true, annotation: false, jsdoc: false } },
  report: false,
});
