export * from './api-error.ts';
export * from './client.ts';
export type { CallOptions, ClientOptions } from './transport.ts';
