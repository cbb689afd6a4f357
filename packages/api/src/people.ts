import { listOf } from '@bridle/flow';
import { z } from 'zod';
import { email, newPassword, secondFactorCode } from './accounts.ts';
import { account, role } from './permissions.ts';
import { type Route, timestamp } from './route.ts';

export const person = account.extend({
  disabled: z.boolean(),
  secondFactor: z.boolean(),
  hasOwnWorkspace: z.boolean().describe('They are still a member of the workspace that came with the account.'),
  balance: z.int().nullable().describe('That workspace’s. Null for no cap.'),
  spent: z.int(),
  createdAt: timestamp,
});
export type Person = z.output<typeof person>;

const invitedWorkspace = z.object({ id: z.string(), name: z.string(), role, invitedBy: z.string() });
export type InvitedWorkspace = z.output<typeof invitedWorkspace>;

export const invite = z.object({
  id: z.string(),
  email: z.string(),
  admin: z.boolean(),
  credits: z.int().nullable(),
  workspace: invitedWorkspace.nullable(),
  expiresAt: timestamp,
});
export type Invite = z.output<typeof invite>;

export const oneTimeLink = z.object({
  id: z.string(),
  email: z.string(),
  link: z.string().describe('Shown this once. Its fragment is the token.'),
  mailed: z.boolean(),
  mailError: z.string().nullable().describe('Why the mail server did not take it. The link works all the same.'),
  expiresAt: timestamp,
});
export type OneTimeLink = z.output<typeof oneTimeLink>;

const newInvite = z
  .strictObject({
    email,
    admin: z.boolean().default(false),
    credits: z.int().min(0).nullable().default(null).describe('Its first balance. Null for no cap.'),
    workspace: z
      .string()
      .max(100)
      .optional()
      .describe('The id of a workspace to join, which the caller is an owner of.'),
    role: role.optional().describe('The role there.'),
  })
  .refine(({ workspace, role }) => (workspace === undefined) === (role === undefined), {
    error: 'Give both a workspace and a role in it, or neither',
  });
export type NewInvite = z.output<typeof newInvite>;

const token = z.string().max(200);

export const peopleRoutes = {
  'GET /api/accounts': { summary: 'List all accounts', permission: 'admin', response: listOf(person) },
  'PATCH /api/accounts/:id': {
    summary:
      'Change an account’s role, or disable or enable it. A workspace that is left with no enabled member rests.',
    permission: 'admin',
    body: z.strictObject({ admin: z.boolean().optional(), disabled: z.boolean().optional() }),
    response: person,
  },
  'POST /api/accounts/:id/reset': {
    summary: 'End another account’s sessions and password, and make and mail the link that sets a new one',
    permission: 'admin',
    response: oneTimeLink,
    status: 201,
  },
  'GET /api/invites': { summary: 'List the open invites', permission: 'admin', response: listOf(invite) },
  'POST /api/invites': {
    summary: 'Make the link that creates an account for an address, and mail it if there is a mail server',
    permission: 'admin',
    body: newInvite,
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
    response: z.object({
      kind: z.enum(['invite', 'reset']),
      email: z.string(),
      workspace: invitedWorkspace.nullable(),
    }),
  },
  'POST /api/auth/read-setup-link': {
    summary: 'Check the link that creates the first account, without using it',
    permission: 'public',
    body: z.strictObject({ token }),
  },
  'GET /api/auth/forgot-password': {
    summary: 'Say whether this server can mail a link for a forgotten password',
    permission: 'public',
    response: z.object({ available: z.boolean() }),
  },
  'POST /api/auth/forgot-password': {
    summary: 'Mail a link that sets a new password. The answer is the same whether or not there is such an account.',
    permission: 'public',
    body: z.strictObject({ email }),
  },
  'POST /api/auth/use-link': {
    summary: 'Choose a password with an invite or reset link, and sign in',
    permission: 'public',
    body: z.strictObject({ token, password: newPassword, code: secondFactorCode }),
    response: account,
  },
} satisfies Record<string, Route>;
