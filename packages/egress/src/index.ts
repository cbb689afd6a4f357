export type * from './egress.ts';
