import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { findPgBouncer, findPostgres } from './packages/store/src/testing/find-postgres.ts';

const timeouts = { testTimeout: 30_000, hookTimeout: 30_000 };
/** The scenarios are the store's and the engine's suites, and run on both databases. Those of a cluster need PostgreSQL. */
const onBoth = 'apps/server/src/scenarios/*.test.ts';
const ofCluster = 'apps/server/src/scenarios/cluster/*.test.ts';
/** Each file starts a server of its own, and loading the server's modules anew would take longer than most do. */
const scenarios = { ...timeouts, isolate: false };

const units = {
  ...timeouts,
  name: 'units',
  include: ['{apps,packages}/*/src/**/*.test.{ts,tsx}', '{scripts,bench}/**/*.test.ts'],
  exclude: [onBoth, ofCluster],
};
const sqlite = { ...scenarios, name: 'sqlite', include: [onBoth] };
const postgres = {
  ...scenarios,
  name: 'postgres',
  include: [onBoth, ofCluster],
  // These are slow, and ask nothing of the database that others do not.
  exclude: ['**/{python,sdk-docs,examples,saved-files,limits,api-import}.test.ts'],
  globalSetup: 'packages/store/src/testing/global-setup.ts',
};

const hasPostgres = findPostgres() !== undefined;
if (!hasPostgres) console.warn(`PostgreSQL is not installed. Left out: ${ofCluster}, and ${onBoth} on PostgreSQL.`);

const ofPooler = 'apps/server/src/scenarios/cluster/pgbouncer.test.ts';
if (hasPostgres && !findPgBouncer()) {
  console.warn(`PgBouncer is not installed. Left out: ${ofPooler}.`);
  postgres.exclude.push(ofPooler);
}

export default defineConfig({
  test: {
    // Many tests wait for a timer or a child process.
    maxWorkers: availableParallelism() + 1,
    projects: [{ test: units }, { test: sqlite }, ...(hasPostgres ? [{ test: postgres }] : [])],
  },
});
