import { z } from 'zod';
import { asText } from '../json/json.ts';
import { limits } from '../limits.ts';
import type { Effect } from './base-spec.ts';
import { defineTool } from './tool-spec.ts';

/** Saving is safe to repeat, since what a step saves always gets the same id. */
const savesOnApproval = { forChat: true, alwaysAsks: true, idempotent: true, effect: (): Effect => 'write' };

export const createDownload = defineTool({
  ...savesOnApproval,
  name: 'create_download',
  title: 'Create Download',
  description: `Proposes a text, Markdown, CSV or JSON file of up to ${limits.downloadBytes / 1000} KB. Once the user approves it, it is saved for them to download.`,
  icon: 'download',
  schema: z.strictObject({
    name: z.string().min(1).describe('A file name with no folder, ending in .txt, .md, .csv or .json.'),
    content: z.string().describe('The whole text of the file.'),
  }),
  resultFields: ['id', 'name', 'bytes', 'url'],
  example: { name: 'plan.md', content: '# Plan' },
  summary: ({ name }) => asText(name),
});

export const rememberMemory = defineTool({
  ...savesOnApproval,
  name: 'remember_memory',
  title: 'Remember',
  description: 'Proposes a short note about the user. Once they approve it, it is recalled in later conversations.',
  icon: 'brain',
  schema: z.strictObject({
    text: z.string().min(1).max(limits.noteCharacters).describe('One fact or preference, worded to stand alone.'),
  }),
  resultFields: ['id'],
  example: { text: 'Prefers metric units.' },
  summary: ({ text }) => asText(text),
});
