import { z } from 'zod';
import { asText } from '../json/json.ts';
import { defineTool } from './tool-spec.ts';

export const webScrape = defineTool({
  name: 'web_scrape',
  title: 'Web Scrape',
  description: 'Reads a web page or a PDF, and returns its main content as Markdown.',
  icon: 'file-text',
  schema: z.strictObject({
    url: z.string().min(1).describe('The page’s http or https URL.'),
    selector: z.string().optional().describe('A CSS selector. Only the elements that match are read.'),
    maxChars: z.int().positive().optional().describe('The most characters to return.'),
    offset: z.int().nonnegative().default(0).describe('Where to begin: the nextOffset of an earlier call.'),
  }),
  resultFields: ['url', 'title', 'markdown', 'nextOffset'],
  timeout: 30,
  reaches: 'hosts',
  takes: ['secrets', 'customer'],
  example: { url: 'https://example.com' },
  encodings: () => ({ url: 'url' }),
  summary: ({ url }) => asText(url).replace(/^https?:\/\//, ''),
});
