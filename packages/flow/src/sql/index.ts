export * from './statement.ts';
export type { Dialect, Token } from './tokens.ts';
