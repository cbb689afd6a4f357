export { sql } from 'kysely';
export { responses } from '../migrations/023-responses.ts';
export { runList } from '../migrations/026-run-list.ts';
export * from './find-postgres.ts';
export * from './older-postgres.ts';
export * from './pgbouncer.ts';
export * from './postgres-server.ts';
export * from './sqlite-text.ts';
