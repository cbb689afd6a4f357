export { type Log, openProcessLog } from './monitoring/logs/log.ts';
export * from './server.ts';
export * from './worker.ts';
