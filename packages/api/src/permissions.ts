import { z } from 'zod';

export const account = z.object({ id: z.string(), email: z.string(), admin: z.boolean() });
export type Account = z.output<typeof account>;

/** What each role may do in its workspace. */
const permissionsOf = {
  owner: ['self', 'read', 'approve', 'run', 'edit', 'publish', 'manage'],
  editor: ['self', 'read', 'approve', 'run', 'edit', 'publish'],
  viewer: ['self', 'read'],
  approver: ['self', 'approve'],
} as const;

export type Role = keyof typeof permissionsOf;

/**
 * What a route asks of its caller. Besides those that a role gives:
 * - `public`: nothing.
 * - `site`: a website's token, from a page of another origin. The handler checks both.
 * - `admin`: to be an admin of the server.
 */
export type Permission = 'public' | 'site' | 'admin' | (typeof permissionsOf)[Role][number];

/** The API key that a request came with. */
export interface PrincipalKey {
  id: string;
  expiresAt?: number;
  /** All that a limited key may run. A full key has none. */
  limitedTo?: { flowIds: ReadonlySet<string>; toolNames: ReadonlySet<string> };
}

/** Who acts, and in which workspace. */
export interface Principal {
  user: Account;
  /** The id that stored data has as its `owner`, and that its encryption is bound to. */
  workspace: string;
  role: Role;
  key?: PrincipalKey;
}

/** A person in the workspace that came with their account, and has its id. */
export function inOwnWorkspace(user: Account): Principal {
  return { user, workspace: user.id, role: 'owner' };
}

export function hasPermission({ user, role }: Principal, permission: Permission): boolean {
  return permission === 'admin' ? user.admin : (permissionsOf[role] as readonly Permission[]).includes(permission);
}

/** The id of a principal's key if it is limited. Its runs and conversations are then its own. */
export function limitedKeyOf({ key }: Principal): string | undefined {
  return key?.limitedTo && key.id;
}
