export { sql } from 'kysely';
export * from './postgres-server.ts';
