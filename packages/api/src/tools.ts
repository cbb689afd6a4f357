import {
  anyJson,
  jsonObject,
  type KindsWith,
  listOf,
  pythonSource,
  type RunError,
  runStatuses,
  type SentRequest,
  type ToolKinds,
  toolKindName,
  toolKinds,
  toolVersion,
} from '@bridle/flow';

import { z } from 'zod';
import { accepting } from './flows.ts';
import { described, type Route, timestamp } from './route.ts';

export const toolUse = z.object({
  slug: z.string(),
  name: z.string(),
  nodes: z.array(
    z.object({
      id: z.string(),
      in: z.enum(['draft', 'live']),
      version: z.union([z.int(), z.literal('latest')]),
    }),
  ),
});
export type ToolUse = z.output<typeof toolUse>;

export const brokenFlow = z.object({
  slug: z.string(),
  name: z.string(),
  in: z.enum(['draft', 'live']),
  problems: z.array(z.string()),
});
export type BrokenFlow = z.output<typeof brokenFlow>;

export const toolSummary = z.object({
  name: z.string(),
  kind: toolKindName,
  title: z.string(),
  description: z.string(),
  parameters: jsonObject,
  credits: z.int(),
  latest: toolVersion.nullable().describe('Null for a built-in, and for an API or MCP tool that is only a draft.'),
  usedBy: z.array(toolUse),
});
export type ToolSummary = z.output<typeof toolSummary>;

export const storedToolVersion = toolVersion.extend({ version: z.int(), by: z.string(), createdAt: timestamp });
export type StoredToolVersion = z.output<typeof storedToolVersion>;

export const toolDetail = toolSummary.extend({ versions: z.array(storedToolVersion).describe('The newest first.') });
export type ToolDetail = z.output<typeof toolDetail>;

const signature = {
  description: z.string(),
  parameters: jsonObject,
  breaks: z.array(brokenFlow).describe('Flows that follow the latest version, and do not fit this signature.'),
};

export const toolTest = z.object({
  run: z.string(),
  status: z.enum(runStatuses),
  result: anyJson,
  request: jsonObject.nullable().describe('What an API tool sent, masked.'),
  reply: z
    .object({ status: z.int(), body: anyJson, excerpt: z.boolean() })
    .nullable()
    .describe('What it got, redacted and unshaped.'),
  stdout: z.string(),
  requests: z.array(described<SentRequest>('Has method, url, and status or error.')),
  error: described<RunError>('Has code and detail; from Python also traceback and line.').nullable(),
  credits: z.int(),
});
export type ToolTest = z.output<typeof toolTest>;

type Written = ToolKinds[KindsWith<'written'>]['written'];
type Extended<Schema, More extends z.ZodRawShape> =
  Schema extends z.ZodObject<infer Shape> ? z.ZodObject<Shape & More> : never;

/** What an author writes of a tool that needs no review, with these fields beside it. */
function writtenTool<More extends z.ZodRawShape>(more: More): Extended<Written, More> {
  const schemas = Object.values(toolKinds).flatMap((kind): z.ZodObject[] =>
    'written' in kind ? [kind.written.extend(more)] : [],
  );
  // A union of one would only blur the reference and the refusals.
  const schema: z.ZodType | undefined =
    schemas.length > 1 ? z.discriminatedUnion('kind', schemas as [z.ZodObject]) : schemas[0];
  return schema as Extended<Written, More>;
}

export const toolRoutes = {
  'GET /api/tools': {
    summary: 'List the built-in tools and the workspace’s own',
    permission: 'read',
    response: listOf(toolSummary),
  },
  'GET /api/tools/:name': { summary: 'Read a tool, with its versions', permission: 'read', response: toolDetail },
  'PUT /api/tools/:name': {
    summary:
      'Save a Python tool as its next version. 422 with faults, each a line and a reason, if it cannot be used, or with findings if a live flow would have a new high one.',
    permission: 'publish',
    body: writtenTool({
      after: z.int().optional().describe('Refuses with 409 unless this is the latest version: 0 for a new tool.'),
      ...accepting.shape,
    }),
    response: z.object({ name: z.string(), version: z.int(), ...signature }),
  },
  'POST /api/tools/:name/check': {
    summary: 'Say what saving this Python source would do. Nothing is run or saved.',
    permission: 'edit',
    body: pythonSource,
    response: z.object({
      faults: z.array(z.object({ line: z.int(), reason: z.string() })),
      version: z.int().describe('The number that it would get.'),
      ...signature,
    }),
  },
  'DELETE /api/tools/:name': {
    summary: 'Delete a tool. 409 with usedBy while a draft or a live version uses it.',
    permission: 'edit',
  },
  'POST /api/tools/:name/test': {
    summary: 'Call a tool once, as a run of its own. The call is real, and is charged.',
    permission: 'run',
    body: z.strictObject({
      arguments: jsonObject.default({}),
      version: z.int().optional().describe('If left out, an API tool’s draft or a Python tool’s latest.'),
      asImported: z.boolean().optional().describe('Sends an API tool’s draft just as it was pasted.'),
      effect: z.enum(['read', 'write']).optional().describe('As a node’s effect.'),
      connection: z.string().optional().describe('For a tool that takes one.'),
      customer: z.string().min(1).max(255).optional(),
      unsaved: writtenTool({}).optional().describe('Python to test in place of a saved version.'),
    }),
    response: toolTest,
  },
} satisfies Record<string, Route>;
