import { withNeeds } from '../../tool-behaviour.ts';
import type { BuiltIn } from './built-in.ts';
import { preparePage } from './scrape/prepare-page.ts';

export const webScrape: BuiltIn<'web_scrape'> = withNeeds(['network'], (values, context) =>
  preparePage(values, context, {}),
);
