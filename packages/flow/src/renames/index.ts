export { testCaseRenamer } from './follow-in-tests.ts';
export { missingFrom, renamedNodes } from './renamed-nodes.ts';
export * from './renames.ts';
export { staleNames } from './stale-names.ts';
