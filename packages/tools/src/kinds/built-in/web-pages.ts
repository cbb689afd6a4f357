import { webLimits } from '@bridle/flow';
import { withNeeds } from '../../tool-behaviour.ts';
import { type BuiltIn, untrusted } from './built-in.ts';
import { excerpt } from './scrape/excerpt.ts';
import { type PagePolicy, preparePage } from './scrape/prepare-page.ts';

const TITLE_CHARACTERS = 300;

function pageForChat(maxChars: number, policy: PagePolicy): BuiltIn<'web_fetch' | 'read_page'> {
  return withNeeds(['network'], async (values, context) => {
    // An error page would reach the model at any length, and not marked as untrusted.
    const read = await preparePage({ ...values, offset: 0, maxChars }, context, { ...policy, errorBody: () => null });
    return async () => {
      const { url, title, markdown, nextOffset } = await read();
      const shortTitle = excerpt(context.redact(title), 0, TITLE_CHARACTERS).text;
      return { untrusted, url, title: shortTitle, trimmed: nextOffset !== null, markdown };
    };
  });
}

export const webFetch: BuiltIn<'web_fetch'> = pageForChat(webLimits.fetchCharacters, {});

export const readPage: BuiltIn<'read_page'> = pageForChat(webLimits.pageCharacters, {
  strict: true,
  maxBytes: webLimits.pageBytes,
});
