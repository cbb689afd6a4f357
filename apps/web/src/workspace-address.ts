/** The workspace that this page's address names, as in `/w/ID/flows`. Without one, it is the person's default. */
export const addressedWorkspace: string | undefined = /^\/w\/(\w+)(?:\/|$)/.exec(location.pathname)?.[1];

/** Where a workspace's pages are. Going there loads the app anew, so that nothing of another's stays in memory. */
export function workspacePath(id: string): string {
  return `/w/${id}`;
}

/** The address of a route that the browser itself fetches, such as a download. */
export function inWorkspace(url: string): string {
  return addressedWorkspace ? `${url}${url.includes('?') ? '&' : '?'}workspace=${addressedWorkspace}` : url;
}
