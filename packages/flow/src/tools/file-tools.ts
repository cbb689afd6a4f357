import { z } from 'zod';
import { fileValue } from '../files/file-value.ts';
import { anyJson, asText, isJsonObject } from '../json/json.ts';
import { defineTool } from './tool-spec.ts';

export const readFile = defineTool({
  name: 'read_file',
  title: 'Read File',
  description: 'Reads a PDF, Word, Excel, PowerPoint, CSV, HTML, XML, JSON, mail or text file.',
  icon: 'file-search',
  schema: z.strictObject({
    file: fileValue.describe('The file to read.'),
    as: z
      .enum(['text', 'rows', 'data'])
      .default('text')
      .describe('text gives Markdown; rows, a table as objects by header; data, the value in JSON, XML or a feed.'),
    pages: z.string().optional().describe('The pages or slides to read, such as 1-3,7. By default all.'),
    sheet: z
      .union([z.string().min(1), z.int().positive()])
      .optional()
      .describe('A workbook’s sheet, by name or number. In other documents, the number of a table.'),
    offset: z.int().nonnegative().optional().describe('Rows to skip: the nextOffset of an earlier call.'),
    limit: z.int().positive().optional().describe('The most rows to return.'),
    headerRow: z
      .int()
      .nonnegative()
      .optional()
      .describe('The row that names the columns, from 1, or 0 if none does. By default it is found.'),
    separator: z
      .string()
      .min(1)
      .max(8)
      .optional()
      .describe('What stands between a CSV file’s cells. By default it is found.'),
    encoding: z.string().min(1).optional().describe('Of a text file that is not UTF-8, such as windows-1252.'),
  }),
  resultFields: [
    'text',
    'pages',
    'pagesWithoutText',
    'rows',
    'nextOffset',
    'sheet',
    'sheets',
    'table',
    'tables',
    'data',
  ],
  bringsText: true,
  example: { as: 'text' },
  summary: ({ file }) => asText(isJsonObject(file) ? file.name : file),
});

export const writeFile = defineTool({
  name: 'write_file',
  title: 'Write File',
  description: 'Makes a CSV, Excel, JSON, Markdown, HTML or text file, from rows or from a text.',
  icon: 'file-plus',
  schema: z.strictObject({
    name: z.string().min(1).describe('A file name that ends in .csv, .xlsx, .json, .md, .html or .txt.'),
    rows: z.array(anyJson).optional().describe('A table: objects by header, or lists of cells.'),
    text: z.string().optional().describe('The whole text of the file, in place of rows.'),
    columns: z
      .array(z.string())
      .min(1)
      .optional()
      .describe('The fields of the rows to write, in order. By default all.'),
  }),
  resultFields: ['file', 'name', 'type', 'bytes'],
  example: { name: 'people.csv', rows: [{ name: 'Ann', city: 'Oslo' }] },
  encodings: ({ name }): Record<string, 'html'> => (/\.html$/i.test(asText(name)) ? { text: 'html' } : {}),
  summary: ({ name }) => asText(name),
});
