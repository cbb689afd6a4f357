export { createEgress } from './create-egress.ts';
export { decodersFor, decompress } from './decompress.ts';
export type * from './egress.ts';
export { tooLarge as replyTooLarge } from './failures.ts';
export { isPrivateHost } from './private-host.ts';
export { checkScheme } from './redirects.ts';
export { retryAfterSeconds } from './retry-after.ts';
