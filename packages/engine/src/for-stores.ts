// The few values that an implementation of the engine's seams needs. They load none of the rest.
export { Alarm } from './alarm.ts';
export { journalEntry } from './journal/journal-entry.ts';
export { Waker } from './load/waker.ts';
export { unseenUsage } from './spending/estimate.ts';
