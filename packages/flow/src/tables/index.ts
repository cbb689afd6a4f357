export { toScientific } from '../json/number-text.ts';
export * from './cells.ts';
export * from './table.ts';
export * from './where.ts';
