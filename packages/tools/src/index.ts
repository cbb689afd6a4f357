export { closeBuiltIns, sendNotice, verifyMail } from './built-ins/index.ts';
export { AccessTokens } from './gate/access-tokens.ts';
export { withinContract } from './gate/call-arguments.ts';
export { maskHistory } from './gate/credential-headers.ts';
export * from './gate/gate.ts';
export { awaitAnswer } from './gate/questions.ts';
export type * from './gate/seams.ts';
export { shorten } from './gate/shorten.ts';
export type * from './tool-behaviour.ts';
