export { extractPage, selectorFault } from './extract-page.ts';
