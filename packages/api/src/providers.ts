import { listOf, providerKinds, providerProtocols } from '@bridle/flow';
import { z } from 'zod';
import { type Route, timestamp } from './route.ts';

export const provider = z.object({
  name: z.string(),
  kind: z.enum(providerKinds),
  protocol: z.enum(providerProtocols).nullable(),
  baseUrl: z.string().nullable(),
  hasKey: z.boolean(),
  shared: z.boolean().describe('Whether all workspaces may use it.'),
  sharedBy: z
    .string()
    .nullable()
    .describe('The name of its workspace, if that is another. Its baseUrl is then not shown.'),
  updatedAt: timestamp,
});
export type ProviderSummary = z.output<typeof provider>;

export const providerRoutes = {
  'GET /api/providers': {
    summary: 'List model providers, shared ones included',
    permission: 'read',
    response: listOf(provider),
  },
  'PUT /api/providers/:name': {
    summary:
      'Add or change a provider. A key or protocol that is left out is kept only while kind and baseUrl stay the same.',
    permission: 'edit',
    body: z.strictObject({
      kind: z.enum(providerKinds),
      protocol: z.enum(providerProtocols).nullish().describe('For the two OpenAI kinds. A new baseUrl implies it.'),
      baseUrl: z.string().max(2000).nullish(),
      apiKey: z.string().max(10_000).nullish(),
    }),
    response: provider,
  },
  'PUT /api/providers/:name/sharing': {
    summary: 'As an admin, let all workspaces use a provider, without its key, or stop that',
    permission: 'publish',
    body: z.strictObject({ shared: z.boolean() }),
  },
  'DELETE /api/providers/:name': { summary: 'Remove a provider', permission: 'edit' },
  'GET /api/providers/:name/models': {
    summary: 'Ask a provider for its models, which also tests the connection. 502 with the cause if that fails.',
    permission: 'edit',
    response: listOf(z.string()),
  },
} satisfies Record<string, Route>;
