export { askWithin } from './budgets.ts';
export * from './compile.ts';
export * from './engine.ts';
export type * from './journal/journal.ts';
export type { StreamItem } from './journal/streams.ts';
export { Capacity } from './load/capacity.ts';
export { recordRun } from './replay/record-run.ts';
export { callDigest } from './replay/requests.ts';
export * from './run-id.ts';
