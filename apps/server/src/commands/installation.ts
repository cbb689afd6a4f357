export {
  backUp,
  finishRestore,
  moveToPostgres,
  type Restored,
  type RestoreOptions,
  restore,
  rotateMasterKey,
} from '@bridle/store/installation';
