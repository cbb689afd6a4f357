import { listOf } from '@bridle/flow';
import { z } from 'zod';
import { type Route, timestamp } from './route.ts';

export const pythonPackage = z.object({
  name: z.string(),
  version: z.string(),
  summary: z.string(),
  requirement: z.string().nullable().describe('What an owner asked for. Null if it is only a dependency.'),
  source: z.enum(['index', 'upload']),
  filename: z.string(),
  sha256: z.string().describe('Of the wheel.'),
  bytes: z.int().describe('Unpacked and compiled.'),
  modules: z.array(z.string()).describe('What a tool imports it as.'),
  addedBy: z.string(),
  addedAt: timestamp,
  neededBy: z.array(z.string()).describe('The packages that depend on it.'),
  usedBy: z.array(z.string()).describe('The tools that import it, in their latest version or one that a flow is on.'),
});
export type PythonPackage = z.output<typeof pythonPackage>;

const change = z.object({
  name: z.string(),
  from: z.string().nullable().describe('The version before. Null if it is new.'),
  to: z.string().nullable().describe('Null if it was removed.'),
});
export type PackageChange = z.output<typeof change>;

const changes = z.object({ changes: z.array(change) });
const mayChangeOthers =
  'Lets it change the version of other packages, or replace an uploaded one. Otherwise that is a 409.';

export const pythonPackageRoutes = {
  'GET /api/python-packages': {
    summary: 'List Python packages, with their dependencies',
    permission: 'read',
    response: listOf(pythonPackage),
  },
  'POST /api/python-packages': {
    summary: 'Add a package from the index, or update it: the newest version that fits, with its dependencies',
    permission: 'manage',
    body: z.strictObject({
      requirement: z.string().trim().min(1).max(500).describe('Such as python-dateutil, or requests[socks]>=2.32.'),
      changeOthers: z.boolean().optional().describe(mayChangeOthers),
    }),
    response: changes,
  },
  'POST /api/python-wheels': {
    summary: 'Add a package from a wheel, whose bytes are the body. Dependencies that it lacks come from the index.',
    permission: 'manage',
    query: z.object({ changeOthers: z.enum(['true', 'false']).optional().describe(mayChangeOthers) }),
    body: z.string().meta({ format: 'binary' }),
    readsOwnBody: true,
    response: changes,
  },
  'DELETE /api/python-packages/:name': {
    summary: 'Remove a package, and what only it needed. 409 while a tool imports it or a package depends on it.',
    permission: 'manage',
    response: changes,
  },
} satisfies Record<string, Route>;
