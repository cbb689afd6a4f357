import {
  anyJson,
  apiParameter,
  apiToolSettings,
  type KindsWith,
  listOf,
  type ToolKinds,
  type ToolOfKind,
  toolKinds,
} from '@bridle/flow';

import { z } from 'zod';
import { accepting } from './flows.ts';
import { type Route, timestamp } from './route.ts';

export const publishCheck = z.object({
  code: z.string(),
  ok: z.boolean(),
  title: z.string(),
  detail: z.string().optional(),
  parameters: z.array(z.string()).optional().describe('The ids of those at fault.'),
});
export type PublishCheck = z.output<typeof publishCheck>;

const draftState = {
  name: z.string(),
  revision: z.int(),
  reviewed: z.boolean().describe('Whether a person has confirmed it as it stands.'),
  latestVersion: z.int().nullable(),
  changed: z.boolean().describe('Whether it differs from the latest version.'),
  notes: z.array(z.string()).describe('What the import had to say.'),
  checks: z.array(publishCheck),
};

type Fields<Shape> = Shape extends z.ZodRawShape ? z.output<z.ZodObject<Shape & typeof draftState>> : never;

export type ToolDraft = {
  [Name in KindsWith<'review'>]: ToolOfKind<Name> & Fields<ToolKinds[Name]['review']['draftFields']>;
}[KindsWith<'review'>];

const drafts: z.ZodObject[] = Object.values(toolKinds).flatMap((kind) =>
  'review' in kind ? z.object({ ...kind.schema.shape, ...draftState, ...kind.review.draftFields }) : [],
);
export const toolDraft = z.discriminatedUnion('kind', drafts as [z.ZodObject]) as z.ZodType as z.ZodType<ToolDraft>;

const fieldName = z.string().trim().min(1, 'A field needs a name').max(200);

export const addedField = z.strictObject({
  in: z.enum(['header', 'query', 'body']),
  name: fieldName.describe('In a JSON body, a path such as address.city.'),
  value: z.string().max(65_536).describe('As it would be pasted. A credential goes to the vault.'),
});
export type AddedField = z.output<typeof addedField>;

export const parameterEdit = apiParameter
  .pick({
    class: true,
    argument: true,
    field: true,
    secret: true,
    example: true,
    schema: true,
    required: true,
    description: true,
  })
  .partial()
  .extend({
    id: z.string(),
    name: fieldName.optional().describe('Sends its header, query parameter or body field under this name.'),
    value: z.string().trim().min(1).max(65_536).optional().describe('A secret’s value, to be put in the vault.'),
  });
export type ParameterEdit = z.output<typeof parameterEdit>;

const expectedRevision = z.int().optional().describe('Refuses with 409 unless the draft is at this revision.');

export const draftEdit = apiToolSettings.partial().extend({
  parameters: z.array(parameterEdit).default([]),
  add: z.array(addedField).max(50).optional().describe('Fields to add to an API tool’s request.'),
  remove: z.array(z.string()).optional().describe('The ids of the parameters whose fields are taken out of it.'),
  revision: expectedRevision,
});
export type DraftEdit = z.output<typeof draftEdit>;

export const toolRevision = z.object({
  revision: z.int(),
  by: z.string(),
  at: timestamp,
  changes: z.array(z.string()),
});
export type ToolRevision = z.output<typeof toolRevision>;

export const openApiOperation = z.object({
  operation: z.string(),
  method: z.string(),
  path: z.string(),
  summary: z.string().optional(),
  deprecated: z.boolean().optional(),
  problem: z.string().optional().describe('Why it cannot be imported.'),
});
export type OpenApiOperation = z.output<typeof openApiOperation>;

export const toolSample = z.object({
  run: z.string(),
  at: timestamp,
  status: z.int(),
  body: anyJson,
  excerpt: z.boolean().describe('Whether the body is only part of a long reply.'),
});
export type ToolSample = z.output<typeof toolSample>;

const openapi = z.string().describe('The document’s text, JSON or YAML.');

export const apiToolRoutes = {
  'POST /api/openapi-operations': {
    summary: 'List the operations of an OpenAPI document, given as its text or by its URL',
    permission: 'edit',
    body: z.strictObject({ openapi: openapi.optional(), url: z.string().trim().max(8000).optional() }),
    response: listOf(openApiOperation).extend({
      fetched: z.object({ openapi, url: z.string() }).optional().describe('For a URL: what to send with each import.'),
    }),
  },
  'POST /api/tools/:name/import': {
    summary:
      'Make or replace a draft: from curl, from openapi and operation, or from an MCP server and its tool. Secrets go to the vault.',
    permission: 'edit',
    body: z.strictObject({
      curl: z.string().max(1_000_000, 'A command has at most a million characters').optional(),
      openapi: openapi.optional(),
      operation: z.string().optional(),
      url: z
        .url({ protocol: /^https?$/ })
        .optional()
        .describe('Where the document came from, for one that names no host. It is not fetched.'),
      server: z.string().max(64).optional().describe('The name of one of the workspace’s MCP servers.'),
      tool: z.string().optional().describe('What that server calls the tool.'),
      revision: expectedRevision.describe('As for PATCH; 0 for a tool that must be new.'),
      replaceSecrets: z
        .boolean()
        .optional()
        .describe('A new value goes into the secret that the draft has in its place, and so reaches all that uses it.'),
    }),
    response: toolDraft,
  },
  'GET /api/tools/:name/draft': { summary: 'Read an API or MCP tool’s draft', permission: 'read', response: toolDraft },
  'PATCH /api/tools/:name': {
    summary: 'Change an API or MCP tool’s draft, which then needs a review again',
    permission: 'edit',
    body: draftEdit,
    response: toolDraft,
  },
  'POST /api/tools/:name/review': {
    summary: 'Confirm the draft as it stands',
    permission: 'edit',
    body: z.strictObject({ revision: expectedRevision }),
    response: toolDraft,
  },
  'POST /api/tools/:name/publish': {
    summary:
      'Freeze the draft as the next version. 422 with checks unless all pass, or with findings if a live flow would have a new high one.',
    permission: 'publish',
    body: z.strictObject({
      revision: expectedRevision,
      pinFlows: z
        .boolean()
        .optional()
        .describe('Keeps the flows that it would break on the present version. Otherwise they give a 409 with breaks.'),
      ...accepting.shape,
    }),
    response: z.object({ version: z.int() }),
  },
  'POST /api/tools/:name/rename': {
    summary: 'Rename one of the workspace’s own tools. The flows, keys and chats that name it follow.',
    permission: 'publish',
    body: z.strictObject({ to: z.string().trim().max(200) }),
    response: z.object({ name: z.string() }),
  },
  'GET /api/tools/:name/revisions': {
    summary: 'List a draft’s changes, the newest first',
    permission: 'read',
    response: listOf(toolRevision),
  },
  'GET /api/tools/:name/samples': {
    summary: 'List replies that the tool lately got, redacted and unshaped, the newest first',
    permission: 'read',
    query: z.object({ run: z.string().optional().describe('A run to include, however old.') }),
    response: listOf(toolSample),
  },
} satisfies Record<string, Route>;
