export * from './compile.ts';
export * from './engine.ts';
export type * from './journal/journal.ts';
export type { StreamItem } from './journal/streams.ts';
export * from './run-id.ts';
