import { listOf } from '@bridle/flow';
import { z } from 'zod';
import { email } from './accounts.ts';
import { role } from './permissions.ts';
import type { Route } from './route.ts';
import { member } from './workspaces.ts';

export const workspaceContents = z.object({
  id: z.string(),
  name: z.string(),
  members: z.array(member),
  flows: z.int(),
  liveFlows: z.int(),
  tools: z.int(),
  secrets: z.int(),
  customers: z.int(),
  tables: z.int(),
  limitedKeys: z.int(),
  unfinishedRuns: z.int(),
  sharedProviders: z.array(z.string()).describe('While it shares any, it cannot be deleted.'),
});
export type WorkspaceContents = z.output<typeof workspaceContents>;

export const personWorkspace = workspaceContents.extend({
  role,
  isLastOwner: z.boolean().describe('No other owner can sign in, so removing the person takes a choice.'),
});
export type PersonWorkspace = z.output<typeof personWorkspace>;

export const workspaceChoice = z.union([z.literal('delete'), z.strictObject({ handTo: email })], {
  error: 'Must be "delete", or {"handTo": ADDRESS}',
});
export type WorkspaceChoice = z.output<typeof workspaceChoice>;

export const removalRoutes = {
  'GET /api/workspaces/:id/contents': {
    summary: 'Count what a workspace holds',
    permission: 'read',
    inNamedWorkspace: true,
    response: workspaceContents,
  },
  'DELETE /api/workspaces/:id': {
    summary: 'Delete a workspace with all that it holds, and cancel its runs. Only its audit entries stay.',
    permission: 'manage',
    inNamedWorkspace: true,
  },
  'GET /api/accounts/:id/memberships': {
    summary: 'List the workspaces that an account is a member of, with what each holds',
    permission: 'admin',
    response: listOf(personWorkspace),
  },
  'POST /api/accounts/:id/remove': {
    summary: 'Remove an account from the server, and hand over or delete the workspaces that it is the last owner of',
    permission: 'admin',
    body: z.strictObject({
      workspaces: z.record(z.string(), workspaceChoice).default({}).describe('A choice for each of those, by its id.'),
    }),
  },
} satisfies Record<string, Route>;
