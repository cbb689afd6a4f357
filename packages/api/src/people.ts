import { listOf } from '@bridle/flow';
import { z } from 'zod';
import { email, newPassword } from './accounts.ts';
import { account } from './permissions.ts';
import { type Route, timestamp } from './route.ts';

export const person = account.extend({
  disabled: z.boolean(),
  balance: z.int().nullable().describe('Null for no cap.'),
  spent: z.int(),
  createdAt: timestamp,
});
export type Person = z.output<typeof person>;

export const invite = z.object({
  id: z.string(),
  email: z.string(),
  admin: z.boolean(),
  credits: z.int().nullable(),
  expiresAt: timestamp,
});
export type Invite = z.output<typeof invite>;

export const oneTimeLink = z.object({
  id: z.string(),
  email: z.string(),
  link: z.string().describe('Shown this once. Its fragment is the token.'),
  expiresAt: timestamp,
});
export type OneTimeLink = z.output<typeof oneTimeLink>;

const token = z.string().max(200);

export const peopleRoutes = {
  'GET /api/accounts': { summary: 'List all accounts', permission: 'admin', response: listOf(person) },
  'PATCH /api/accounts/:id': {
    summary: 'Change an account’s role, or disable or enable it. Disabling cancels its unfinished runs.',
    permission: 'admin',
    body: z.strictObject({ admin: z.boolean().optional(), disabled: z.boolean().optional() }),
    response: person,
  },
  'POST /api/accounts/:id/reset': {
    summary: 'End another account’s sessions and password, and make the link that sets a new one',
    permission: 'admin',
    response: oneTimeLink,
    status: 201,
  },
  'GET /api/invites': { summary: 'List the open invites', permission: 'admin', response: listOf(invite) },
  'POST /api/invites': {
    summary: 'Make the link that creates an account for an address',
    permission: 'admin',
    body: z.strictObject({
      email,
      admin: z.boolean().default(false),
      credits: z.int().min(0).nullable().default(null).describe('Its first balance. Null for no cap.'),
    }),
    response: oneTimeLink,
    status: 201,
  },
  'DELETE /api/invites/:id': {
    summary: 'Withdraw an invite',
    permission: 'admin',
    response: invite.pick({ email: true }),
  },
  'POST /api/auth/read-link': {
    summary: 'Say whom an invite or reset link is for, without using it',
    permission: 'public',
    body: z.strictObject({ token }),
    response: z.object({ kind: z.enum(['invite', 'reset']), email: z.string() }),
  },
  'POST /api/auth/use-link': {
    summary: 'Choose a password with an invite or reset link, and sign in',
    permission: 'public',
    body: z.strictObject({ token, password: newPassword }),
    response: account,
  },
} satisfies Record<string, Route>;
