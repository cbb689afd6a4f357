import { listOf } from '@bridle/flow';
import { z } from 'zod';
import { role } from './permissions.ts';
import type { Route } from './route.ts';

export const workspace = z.object({
  id: z.string(),
  name: z.string(),
  role: role.describe('The caller’s.'),
  members: z.int().describe('How many it has.'),
  onlyOwnersPublish: z.boolean(),
});
export type Workspace = z.output<typeof workspace>;

export const member = z.object({
  email: z.string(),
  role,
  disabled: z.boolean(),
  byGroup: z.literal(true).optional().describe('A group rule gave it, and restores it at each single sign-on.'),
});
export type Member = z.output<typeof member>;

const name = z
  .string()
  .trim()
  .min(1, 'Give it a name')
  .max(254)
  .regex(/^\P{Cc}*$/u, 'A name is one line of text');

export const workspaceRoutes = {
  'GET /api/workspaces': {
    summary: 'List the workspaces that the caller is a member of. The first is their default.',
    permission: 'self',
    response: listOf(workspace),
  },
  'POST /api/workspaces': {
    summary: 'Create an empty workspace, whose owner is its maker',
    permission: 'self',
    body: z.strictObject({ name }),
    response: workspace,
    status: 201,
  },
  'PATCH /api/workspaces/:id': {
    summary: 'Rename a workspace, or keep publishing to its owners',
    permission: 'manage',
    inNamedWorkspace: true,
    body: z.strictObject({ name: name.optional(), onlyOwnersPublish: z.boolean().optional() }),
    response: workspace,
  },
  'GET /api/workspaces/:id/members': {
    summary: 'List a workspace’s members',
    permission: 'read',
    inNamedWorkspace: true,
    response: listOf(member),
  },
  'PUT /api/workspaces/:id/members/:email': {
    summary: 'Add an account to a workspace, or change its role there',
    permission: 'manage',
    inNamedWorkspace: true,
    body: z.strictObject({ role }),
    response: member,
  },
  'DELETE /api/workspaces/:id/members/:email': {
    summary: 'Remove a member, and revoke their full keys there. An owner may remove anyone, and others themselves.',
    permission: 'member',
    inNamedWorkspace: true,
  },
} satisfies Record<string, Route>;
