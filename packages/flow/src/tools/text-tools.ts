import { z } from 'zod';
import { anyJson, asText } from '../json/json.ts';
import { defineTool } from './tool-spec.ts';

export const textSplit = defineTool({
  name: 'text_split',
  title: 'Text Split',
  description: 'Splits text into pieces, at paragraphs where it can, then at sentences, then at words.',
  icon: 'scissors',
  schema: z.strictObject({
    text: z.string().describe('The text to split.'),
    size: z.int().positive().optional().describe('The most characters in a piece: 1000, or no limit with a separator.'),
    overlap: z.int().nonnegative().default(0).describe('The most characters that a piece repeats of the one before.'),
    separator: z.string().min(1).optional().describe('Split at every occurrence of this text.'),
  }),
  isPure: true,
  example: { text: 'One sentence. Another one.\n\nA second paragraph.', size: 30 },
  summary: ({ text }) => asText(text),
});

export const textJoin = defineTool({
  name: 'text_join',
  title: 'Text Join',
  description: 'Joins a list into one text.',
  icon: 'combine',
  schema: z.strictObject({
    parts: z.array(anyJson).describe('The pieces. Any that is not text is written as JSON.'),
    separator: z.string().default('\n').describe('Goes between the pieces.'),
  }),
  isPure: true,
  example: { parts: ['one', 'two'], separator: ', ' },
  summary: ({ parts }) => asText(parts),
});
