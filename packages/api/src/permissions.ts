import { BridleError } from '@bridle/flow';
import { z } from 'zod';

export const account = z.object({ id: z.string(), email: z.string(), admin: z.boolean() });
export type Account = z.output<typeof account>;

export const role = z.enum(['owner', 'editor', 'viewer', 'approver']);
export type Role = z.output<typeof role>;

/** What each role may do in its workspace. */
const permissionsOf = {
  owner: ['member', 'read', 'approve', 'run', 'edit', 'publish', 'manage'],
  editor: ['member', 'read', 'approve', 'run', 'edit', 'publish'],
  viewer: ['member', 'read'],
  approver: ['member', 'approve'],
} as const;

export type RolePermission = (typeof permissionsOf)[Role][number];

/**
 * What a route asks of its caller. Besides those that a role gives:
 * - `public`: nothing.
 * - `site`: a website's token, from a page of another origin. The handler checks both.
 * - `self`: to be a person. The route is about them, whichever workspace they are in.
 * - `admin`: to be an admin of the server.
 */
export type Permission = 'public' | 'site' | 'self' | 'admin' | RolePermission;

/** Names the workspace that a session's request is for. A link gives `?workspace=` instead. */
export const WORKSPACE_HEADER = 'bridle-workspace';

/** The API key that a request came with. */
export interface PrincipalKey {
  id: string;
  expiresAt?: number;
  /** All that a limited key may run. A full key has none. */
  limitedTo?: { flowIds: ReadonlySet<string>; toolNames: ReadonlySet<string> };
}

/** What decides a member's permissions. */
export interface Standing {
  role: Role;
  onlyOwnersPublish?: boolean;
}

/** Who acts, and in which workspace. */
export interface Principal extends Standing {
  /** A limited key is its workspace's, and has none. */
  user?: Account;
  /** The id that stored data has as its `owner`, and that its encryption is bound to. */
  workspace: string;
  key?: PrincipalKey;
}

/** A new account in the workspace that came with it, and has its id. */
export function inOwnWorkspace(user: Account): Principal {
  return { user, workspace: user.id, role: 'owner' };
}

/** The person who acts, on a route that takes no limited key. */
export function personOf({ user }: Principal): Account {
  if (user) return user;
  throw new BridleError('forbidden', 'This takes a person’s session or full key.');
}

const roleNames: Record<Role, string> = {
  owner: 'an owner',
  editor: 'an editor',
  viewer: 'a viewer',
  approver: 'an approver',
};

const refusals: Record<Exclude<RolePermission, 'member'>, string> = {
  read: 'Only owners, editors and viewers may see this',
  approve: 'Only owners, editors and approvers may see and decide what waits',
  run: 'Only owners and editors may run things',
  edit: 'Only owners and editors may change this',
  publish: 'Only owners and editors may change what is live',
  manage: 'Only an owner may do this',
};

/** Why a member lacks a permission, in words for them. Undefined if they have it. */
export function refusalOf({ role, onlyOwnersPublish }: Standing, permission: RolePermission): string | undefined {
  if (permission === 'publish' && onlyOwnersPublish && role !== 'owner')
    return 'In this workspace, only owners may change what is live.';
  if (permission === 'member' || (permissionsOf[role] as readonly Permission[]).includes(permission)) return undefined;
  return `${refusals[permission]}, and you are ${roleNames[role]}.`;
}

export function hasPermission(standing: Standing, permission: RolePermission): boolean {
  return refusalOf(standing, permission) === undefined;
}

/** For a use case that asks more in some cases than its route does. */
export function assertPermission(standing: Standing, permission: RolePermission): void {
  const refusal = refusalOf(standing, permission);
  if (refusal) throw new BridleError('forbidden', refusal);
}

/** The id of a principal's key if it is limited. Its runs and conversations are then its own. */
export function limitedKeyOf({ key }: Principal): string | undefined {
  return key?.limitedTo && key.id;
}
