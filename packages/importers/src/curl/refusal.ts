import { BridleError } from '@bridle/flow';

/** Refuses the paste. `detail` may name an option or a header, but never a value: any could be a secret. */
export function refuse(detail: string): never {
  throw new BridleError('invalid_curl', detail);
}

/** Refuses an option that is given a file to read. */
export function refuseFile(option: string, remedy: string): never {
  refuse(`${option} reads a file, which Bridle cannot see. ${remedy}`);
}
