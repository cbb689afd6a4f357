export { type Log, openProcessLog } from './platform/monitoring/logs/log.ts';
export * from './server.ts';
export * from './worker.ts';
