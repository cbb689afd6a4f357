import { defineConfig } from 'vitest/config';
import { findPostgres } from './packages/store/src/testing/find-postgres.ts';

const timeouts = { testTimeout: 30_000, hookTimeout: 30_000 };
/** The scenarios are the store's and the engine's suites, and run on both databases. Those of a cluster need PostgreSQL. */
const onBoth = 'apps/server/src/scenarios/*.test.ts';
const ofCluster = 'apps/server/src/cluster/*.test.ts';

const all = {
  ...timeouts,
  name: 'sqlite',
  include: ['{apps,packages}/*/src/**/*.test.{ts,tsx}', '{scripts,bench}/**/*.test.ts'],
  exclude: [ofCluster],
};
const postgres = {
  ...timeouts,
  name: 'postgres',
  include: [onBoth, ofCluster],
  // These are slow, and ask nothing of the database that others do not.
  exclude: ['**/{python,sdk-docs,examples,saved-files,limits,api-import}.test.ts'],
  globalSetup: 'packages/store/src/testing/global-setup.ts',
};

const hasPostgres = findPostgres() !== undefined;
if (!hasPostgres) console.warn(`PostgreSQL is not installed. Left out: ${ofCluster}, and ${onBoth} on PostgreSQL.`);

export default defineConfig({
  test: {
    // Vitest would leave a core idle, which on a small machine is half of them.
    maxWorkers: '100%',
    projects: [{ test: all }, ...(hasPostgres ? [{ test: postgres }] : [])],
  },
});
