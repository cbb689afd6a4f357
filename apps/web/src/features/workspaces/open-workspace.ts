import type { Account, Workspace } from '@bridle/api';
import { pageWorkspace, pinWorkspace, showWorkspaceInLinks } from '../../workspace-address.ts';
import { keep } from '../auth/browser-storage.ts';

/** It holds only an id, and outlasts signing out. */
const LAST_WORKSPACE_KEY = 'bridle.workspace';

/** Whether the person has only the workspace that came with their account, and shares it with nobody. */
export function isAlone(account: Account, workspaces: Workspace[]): boolean {
  return workspaces.every(({ id, members }) => id === account.id && members === 1);
}

export function rememberWorkspace(id: string): void {
  keep(localStorage, LAST_WORKSPACE_KEY, id);
}

/**
 * Settles which workspace this page is for. The app's front door leads to the last used. Any other address without one
 * was made where the person had only their default, and still means that.
 */
export function openWorkspace(account: Account, workspaces: Workspace[], path: string): void {
  const last = ['/', '/flows'].includes(path) && localStorage.getItem(LAST_WORKSPACE_KEY);
  const unnamed = workspaces.find(({ id }) => id === last) ?? (workspaces[0] as Workspace);
  pinWorkspace(pageWorkspace() ?? unnamed.id, account.id);
  if (!isAlone(account, workspaces)) showWorkspaceInLinks();
}
