export * from './delete-workspace.ts';
export { Purger } from './purger.ts';
export { readSchema } from './read-schema.ts';
export { workspacesToLeave } from './remove-person.ts';
export { workspaceTables } from './workspace-tables.ts';
