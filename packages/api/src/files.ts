import { z } from 'zod';
import type { Route } from './route.ts';

export const file = z.object({
  file: z.string().describe('Its id.'),
  name: z.string(),
  type: z.string().describe('Its media type.'),
  bytes: z.int(),
});

const bytes = z.string().meta({ format: 'binary' });

const parts = { part: z.int(), parts: z.int().describe('The number of its pages or sheets.') };
const isCut = z.boolean().describe('The file has more.');

const filePreview = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('page'), ...parts, image: z.string().describe('A PNG, as a data URL.') }),
  z.object({
    kind: z.literal('table'),
    ...parts,
    sheet: z.string().nullable(),
    rows: z.array(z.array(z.string())).describe('The first that are not empty, with any title and header.'),
    isCut,
  }),
  z.object({ kind: z.literal('text'), text: z.string(), isCut }),
  z.object({ kind: z.literal('none'), reason: z.string() }),
]);
export type FilePreview = z.output<typeof filePreview>;

const previewQuery = z.object({
  part: z.coerce.number<number | undefined>().int().min(1).default(1).describe('A PDF’s page, or a workbook’s sheet.'),
});

const nameQuery = z.object({ name: z.string().max(1000).optional() });

export const fileRoutes = {
  'POST /api/files': {
    summary: 'Upload a file, whose bytes are the body, to name it in a run’s input',
    permission: 'run',
    takesLimitedKey: true,
    query: nameQuery,
    headers: { 'Bridle-Customer': 'Only that customer’s runs may use the file, and it is erased with them.' },
    body: bytes,
    readsOwnBody: true,
    response: file,
    status: 201,
  },
  'GET /api/files/:id': {
    summary: 'Get the bytes of a file that you uploaded, or that is in a run or a flow which you may see',
    permission: 'read',
    takesLimitedKey: true,
    query: nameQuery,
    response: bytes,
  },
  'GET /api/files/:id/preview': {
    summary: 'Get a page of a PDF as an image, the first rows of a table, or the beginning of a document’s text',
    permission: 'read',
    query: previewQuery,
    response: filePreview,
  },
  'GET /api/approvals/:id/files/:file/preview': {
    summary: 'Get the preview of a file that a proposal names',
    permission: 'approve',
    query: previewQuery,
    response: filePreview,
  },
  'GET /api/approvals/:id/files/:file': {
    summary: 'Get the bytes of a file that a proposal names',
    permission: 'approve',
    query: nameQuery,
    response: bytes,
  },
} satisfies Record<string, Route>;
