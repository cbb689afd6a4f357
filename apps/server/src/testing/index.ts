export * from './api-user.ts';
export * from './flows.ts';
export * from './harness.ts';
