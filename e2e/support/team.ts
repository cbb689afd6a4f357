import type { Api } from './account.ts';

/** The id of the workspace that came with a key's account. */
export async function ownWorkspace(api: Api): Promise<string> {
  const { items } = await api<{ items: [{ id: string }] }>('GET', '/api/workspaces');
  return items[0].id;
}
