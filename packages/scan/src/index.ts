export * from './finding.ts';
export { scanFlow } from './scan-flow.ts';
