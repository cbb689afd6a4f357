export * from './postgres-server.ts';
export { sql } from 'kysely';
