import { addressedWorkspace, workspacePath } from '../../workspace-address.ts';

/** The page to return to waits in this tab while it is at the provider, so no address can name another. */
const KEY = 'sign-in.next';

/** `path` is within the workspace, as the router has it. */
export function pageAt(path: string = ''): string {
  return (addressedWorkspace ? workspacePath(addressedWorkspace) : '') + path;
}

export function keepNextPage(page: string): void {
  sessionStorage.setItem(KEY, page);
}

/** The page that was asked for, if it is one of this app's. */
export function nextPage(): string | undefined {
  return /^\/[a-z].*/s.exec(sessionStorage.getItem(KEY) ?? '')?.[0];
}
