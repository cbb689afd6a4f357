export type * from './tool-behaviour.ts';
