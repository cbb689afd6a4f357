export * from './compile-shape.ts';
export * from './is-shown.ts';
export * from './sample-fields.ts';
export * from './sample-of.ts';
export * from './shape.ts';
