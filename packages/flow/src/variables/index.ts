export * from './origins.ts';
export * from './tool-origins.ts';
export * from './variable-uses.ts';
export * from './variables.ts';
