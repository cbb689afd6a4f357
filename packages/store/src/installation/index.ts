export { loadKeysAlone } from '../master-key.ts';
export { backUp } from './backup.ts';
export type { Installation, OnProgress } from './installation.ts';
export { moveToPostgres } from './move.ts';
export { sealedColumns } from './reseal.ts';
export { finishRestore, type Restored, type RestoreOptions, restore } from './restore.ts';
export { rotateMasterKey } from './rotate-key.ts';
