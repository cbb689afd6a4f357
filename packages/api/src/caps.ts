import { listOf } from '@bridle/flow';
import { z } from 'zod';
import { paging, type Route, timestamp } from './route.ts';

const amount = z.int().min(0).max(1e12);

const newGrant = z.strictObject({ credits: amount.min(1) });

const tokenCap = z
  .strictObject({
    day: amount.optional().describe('The most tokens in a UTC day.'),
    month: amount.optional().describe('The most tokens in a UTC month.'),
  })
  .refine(({ day, month }) => (day ?? month) !== undefined, 'Give a cap for a day or a month. DELETE lifts a cap');
export type TokenCap = z.output<typeof tokenCap>;

const providerUsage = z.object({
  provider: z.string(),
  cap: tokenCap.nullable().describe('Null for no cap.'),
  tokens: z.object({ day: z.int(), month: z.int(), lastMonth: z.int() }).describe('By UTC’s days and months.'),
});
export type ProviderUsage = z.output<typeof providerUsage>;

const workspaceCaps = z.object({
  id: z.string(),
  name: z.string(),
  owners: z.array(z.string()).describe('Their addresses.'),
  members: z.int().describe('How many it has, owners included.'),
  cap: z.int().nullable().describe('The most credits that it may spend in all: spent plus balance. Null for no cap.'),
  spent: z.int(),
  balance: z.int().nullable(),
  providers: z.array(providerUsage).describe('The shared providers that it can use, has used or has a cap on.'),
});
export type WorkspaceCaps = z.output<typeof workspaceCaps>;

const grant = z.object({
  id: z.string(),
  credits: z.int(),
  by: z.string(),
  at: timestamp,
  takenBack: z
    .object({
      credits: z.int().describe('Fewer than were granted, if some were spent.'),
      by: z.string(),
      at: timestamp,
    })
    .nullable(),
});
export type Grant = z.output<typeof grant>;

const changedGrant = grant.extend({ balance: z.int().describe('The workspace’s, afterwards.') });
export type ChangedGrant = z.output<typeof changedGrant>;

export const capRoutes = {
  'GET /api/usage/shared-providers': {
    summary: 'List the workspace’s tokens and caps on shared providers',
    permission: 'read',
    response: listOf(providerUsage),
  },
  'GET /api/admin/workspaces': {
    summary: 'List all workspaces by name, with their credits, their tokens on shared providers, and their caps',
    permission: 'admin',
    query: z.object({
      q: z.string().trim().max(254).optional().describe('Text in its name or an owner’s address, or its id.'),
      ...paging,
    }),
    response: listOf(workspaceCaps),
  },
  'GET /api/admin/workspaces/:id': {
    summary: 'Read a workspace’s credits, tokens on shared providers, and caps',
    permission: 'admin',
    response: workspaceCaps,
  },
  'PUT /api/admin/workspaces/:id/cap': {
    summary: 'Set the most credits that a workspace may spend in all. It holds from the next charge.',
    permission: 'admin',
    body: z.strictObject({ credits: amount.describe('A cap below what is spent becomes what is spent.') }),
    response: workspaceCaps,
  },
  'DELETE /api/admin/workspaces/:id/cap': { summary: 'Lift a workspace’s cap of credits', permission: 'admin' },
  'GET /api/admin/workspaces/:id/grants': {
    summary: 'List a workspace’s grants, the newest first',
    permission: 'admin',
    query: z.object(paging),
    response: listOf(grant),
  },
  'POST /api/admin/workspaces/:id/grants': {
    summary: 'Add credits to a workspace that has a cap',
    permission: 'admin',
    body: newGrant,
    response: changedGrant,
    status: 201,
  },
  'POST /api/admin/workspaces/:id/grants/:grant/take-back': {
    summary: 'Take a grant back, once, as far as the balance still has it',
    permission: 'admin',
    response: changedGrant,
  },
  'POST /api/accounts/:id/grants': {
    summary: 'Add credits to the workspace that came with an account, if it has a cap',
    permission: 'admin',
    body: newGrant,
    response: z.object({ balance: z.int() }),
  },
  'PUT /api/admin/workspaces/:id/token-caps/:provider': {
    summary: 'Cap a workspace’s tokens on a shared provider. It holds at once, and counts what was used before.',
    permission: 'admin',
    body: tokenCap,
    response: workspaceCaps,
  },
  'DELETE /api/admin/workspaces/:id/token-caps/:provider': {
    summary: 'Lift a workspace’s cap on a shared provider',
    permission: 'admin',
  },
} satisfies Record<string, Route>;
