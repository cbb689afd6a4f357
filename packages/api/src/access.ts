import { limits, listOf } from '@bridle/flow';
import { z } from 'zod';
import { email } from './accounts.ts';
import { givenTime, type Route, timestamp } from './route.ts';

export const apiKey = z.object({
  id: z.string(),
  name: z.string(),
  prefix: z.string().describe('Its first characters, to tell it by.'),
  user: z.string().nullable().describe('The address of the person that it acts as. Null for a limited key.'),
  flows: z.array(z.string()).nullable().describe('The flows that it may run. Null for a full key.'),
  tools: z.array(z.string()).nullable().describe('The API tools that it may call at /mcp. Null for a full key.'),
  createdAt: timestamp,
  expiresAt: timestamp.nullable(),
  oldSecretExpiresAt: timestamp.nullable().describe('Until when the secret that it had before it was rotated works.'),
  lastUsedAt: timestamp.nullable(),
});
export type ApiKey = z.output<typeof apiKey>;

const approvers = z.object({ approvers: z.array(z.string()).describe('The addresses of their accounts.') });

export const accessRoutes = {
  'GET /api/keys': {
    summary: 'List API keys, expired ones too. Only an owner sees the full keys of others.',
    permission: 'member',
    query: z.object({ flow: z.string().optional().describe('Only the limited keys that may run this flow.') }),
    response: listOf(apiKey),
  },
  'POST /api/keys': {
    summary: 'Create an API key, which is shown this once. With flow, flows or tools, it can only run those.',
    permission: 'member',
    body: z.strictObject({
      name: z.string().min(1).max(200),
      flow: z.string().optional(),
      flows: z
        .array(z.string())
        .min(1, 'Name at least one flow, or leave this out for a full key')
        .max(1000)
        .optional(),
      tools: z
        .array(z.string())
        .min(1, 'Name at least one tool, or leave this out')
        .max(1000)
        .optional()
        .describe('API tools that are offered at /mcp.'),
      expiresAt: givenTime.optional().describe('By default never, or when the key that creates it does.'),
    }),
    response: apiKey.extend({ key: z.string() }),
    status: 201,
  },
  'POST /api/keys/:id/rotate': {
    summary: 'Give an API key a new secret, which is shown this once. It keeps its conversations, runs and budget.',
    permission: 'member',
    body: z.strictObject({
      overlapSeconds: z
        .int()
        .min(0)
        .max(limits.keyOverlapSeconds)
        .default(0)
        .describe('How long the old secret goes on working.'),
      expiresAt: givenTime.nullable().optional().describe('Null for never. By default as before.'),
    }),
    response: apiKey.extend({ key: z.string() }),
  },
  'DELETE /api/keys/:id': { summary: 'Revoke an API key, at once', permission: 'member' },
  'GET /api/flows/:slug/approvers': {
    summary: 'List the people who, besides owners, decide a flow’s proposals',
    permission: 'read',
    response: approvers,
  },
  'PUT /api/flows/:slug/approvers': {
    summary: 'Replace a flow’s approvers. It holds at once, for what already waits too.',
    permission: 'manage',
    body: z.strictObject({ approvers: z.array(email).max(1000) }),
    response: approvers,
  },
} satisfies Record<string, Route>;
