import { z } from 'zod';
import { asText } from '../json/json.ts';
import { defineTool } from './tool-spec.ts';
import { webScrape } from './web-scrape.ts';

/** What the chat's web tools read and return at most. The two for a query are Brave's own. */
export const webLimits = {
  fetchCharacters: 8000,
  pageCharacters: 20_000,
  pageBytes: 2_000_000,
  queryCharacters: 400,
  queryWords: 50,
  searchResults: 5,
} as const;

const pageReader = {
  resultFields: ['untrusted', 'url', 'title', 'trimmed', 'markdown'],
  timeout: 30,
  reaches: 'hosts',
  forChat: true,
  example: webScrape.example,
  encodings: webScrape.encodings,
  summary: webScrape.summary,
} as const;

export const webFetch = defineTool({
  ...pageReader,
  name: 'web_fetch',
  title: 'Web Fetch',
  description: `Fetches a web page and returns it as readable Markdown, trimmed to ${webLimits.fetchCharacters} characters.`,
  icon: 'globe',
  schema: z.strictObject({ url: webScrape.schema.shape.url }),
});

export const readPage = defineTool({
  ...pageReader,
  name: 'read_page',
  title: 'Read Page',
  description: `Reads up to ${webLimits.pageCharacters} characters of a public HTTPS page of up to ${webLimits.pageBytes / 1e6} MB. It does not log in, run scripts or follow redirects.`,
  icon: 'file-text',
  schema: z.strictObject({ url: z.string().min(1).describe('The page’s https URL.') }),
});

export const webSearch = defineTool({
  name: 'web_search',
  bringsText: true,
  title: 'Web Search',
  description: `Searches the web and returns up to ${webLimits.searchResults} results, each with a title, a link and a snippet.`,
  icon: 'search',
  schema: z.strictObject({
    query: z
      .string()
      .min(1)
      .max(webLimits.queryCharacters)
      .describe(`What to search for, in at most ${webLimits.queryWords} words.`),
  }),
  resultFields: ['untrusted', 'results', 'message'],
  timeout: 30,
  forChat: true,
  example: { query: 'tide times in Brest' },
  summary: ({ query }) => asText(query),
});
