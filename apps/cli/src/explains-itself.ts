import { BridleError } from '@bridle/flow';

/** Whether an error's message is all that a user needs: Bridle's own, or a system call's, such as a missing file. */
export function explainsItself(error: unknown): error is Error {
  return error instanceof BridleError || (error instanceof Error && 'syscall' in error);
}
