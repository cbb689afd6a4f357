import { z } from 'zod';
import type { Route } from './route.ts';

export const file = z.object({
  file: z.string().describe('Its id.'),
  name: z.string(),
  type: z.string().describe('Its media type.'),
  bytes: z.int(),
});

const bytes = z.string().meta({ format: 'binary' });

export const fileRoutes = {
  'POST /api/files': {
    summary: 'Upload a file, whose bytes are the body, to name it in a run’s input',
    permission: 'run',
    takesLimitedKey: true,
    query: z.object({ name: z.string().max(1000).optional() }),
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
    response: bytes,
  },
  'GET /api/approvals/:id/files/:file': {
    summary: 'Get the bytes of a file that a proposal names',
    permission: 'approve',
    response: bytes,
  },
} satisfies Record<string, Route>;
