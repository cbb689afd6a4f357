import { limits } from '@bridle/flow';
import type { Failure, Script } from './script.ts';

export const TIMEOUT = 'timeout';

export function tookTooLong({ seconds }: Script): Failure {
  return { code: TIMEOUT, detail: `The code ran longer than its timeout of ${seconds} s.` };
}

export const outOfMemory: Failure = {
  code: 'code_memory',
  detail: `The code needed more than the limit of ${limits.codeMemoryBytes / 1024 / 1024} MB of memory.`,
};
