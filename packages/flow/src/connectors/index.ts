export * from './connections-used.ts';
export * from './database.ts';
export * from './registry.ts';
