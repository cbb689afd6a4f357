import { credentialText, oauthClient, providerKinds, providerProtocols } from '@bridle/flow';
import { z } from 'zod';
import { listOf, type Route, timestamp } from './route.ts';

export const provider = z.object({
  name: z.string(),
  kind: z.enum(providerKinds),
  protocol: z.enum(providerProtocols).nullable(),
  baseUrl: z.string().nullable(),
  hasKey: z.boolean(),
  shared: z.boolean().describe('Whether all accounts may use it.'),
  sharedBy: z.string().nullable().describe('The admin whose it is, if not the caller. Its baseUrl is then not shown.'),
  updatedAt: timestamp,
});
export type ProviderSummary = z.output<typeof provider>;

export const secret = z.object({
  name: z.string(),
  kind: z.enum(['text', 'oauth2']),
  origins: z.array(z.string()),
  updatedAt: timestamp,
});
export type SecretSummary = z.output<typeof secret>;

const vaultReader = z.object({
  kind: z.enum(['tool', 'flow', 'mcp-server']),
  name: z.string().describe('For a flow, its slug.'),
  secrets: z.array(z.string()),
  customerFields: z.array(z.string()),
});
export type VaultReader = z.output<typeof vaultReader>;

export const mail = z.object({
  source: z.enum(['settings', 'environment']).nullable().describe('Null while no mail server is set.'),
  url: z.string().nullable().describe('Without its password. Shown to admins only.'),
  from: z.string().nullable(),
});
export type MailSummary = z.output<typeof mail>;

const connectionTest = z.object({ ok: z.boolean(), detail: z.string() });

export const settingsRoutes = {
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
    summary: 'Let all accounts use a provider, without its key, or stop that',
    permission: 'admin',
    body: z.strictObject({ shared: z.boolean() }),
  },
  'DELETE /api/providers/:name': { summary: 'Remove a provider', permission: 'edit' },
  'GET /api/providers/:name/models': {
    summary: 'Ask a provider for its models, which also tests the connection. 502 with the cause if that fails.',
    permission: 'read',
    response: listOf(z.string()),
  },
  'GET /api/secrets': { summary: 'List secrets, without their values', permission: 'read', response: listOf(secret) },
  'GET /api/vault-readers': {
    summary: 'List the tools, flows and MCP servers that read secrets or customers’ fields, in drafts or live',
    permission: 'read',
    response: listOf(vaultReader),
  },
  'PUT /api/secrets/:name': {
    summary: 'Store a secret, with the origins that it may be sent to',
    permission: 'edit',
    body: z.strictObject({
      value: credentialText.optional(),
      oauth2: oauthClient.optional().describe('In place of value.'),
      origins: z.array(z.string()).min(1).max(100),
    }),
    response: secret,
  },
  'DELETE /api/secrets/:name': { summary: 'Remove a secret', permission: 'edit' },
  'GET /api/mail': { summary: 'Read the mail settings', permission: 'read', response: mail },
  'PUT /api/mail': {
    summary: 'Set the SMTP server that all mail leaves by',
    permission: 'admin',
    body: z.strictObject({
      url: z
        .string()
        .max(2000)
        .describe('smtp:// or smtps://. A password needs TLS, unless the URL has ?requireTLS=false.'),
      from: z.string().min(1).max(500),
    }),
    response: mail,
  },
  'DELETE /api/mail': { summary: 'Remove the stored mail settings', permission: 'admin' },
  'POST /api/mail/test': {
    summary: 'Connect and sign in to the SMTP server, sending nothing',
    permission: 'admin',
    response: connectionTest,
  },
} satisfies Record<string, Route>;
