export * from './answer-origins.ts';
export * from './node-origins.ts';
export { isAt, type Origin, originAt } from './origin.ts';
export * from './rename-in-flow.ts';
export * from './renamed-nodes.ts';
export * from './renames.ts';
export * from './schema-changes.ts';
export type { Renaming } from './template-renamer.ts';
