export { extractPage as default, extractPage, selectorFault } from './extract-page.ts';
