export * from './compile-shape.ts';
export { parseFieldPath } from './field-path.ts';
export * from './is-shown.ts';
export * from './sample-fields.ts';
export * from './set-field.ts';
export * from './shape.ts';
