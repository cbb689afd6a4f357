export { sql } from 'kysely';
export * from './find-postgres.ts';
export * from './postgres-server.ts';
export * from './sqlite-text.ts';
