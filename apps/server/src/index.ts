export * from './server.ts';
export * from './worker.ts';
