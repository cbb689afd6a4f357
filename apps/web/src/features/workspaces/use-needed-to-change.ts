import type { RolePermission } from '@bridle/api';
import { useApi } from '../../use-api.ts';
import { useRefusal } from './use-workspace.ts';

/** What it takes to change a secret, a connection or a provider. One that something live uses is part of what is live. */
export function useNeededToChange(kind: 'secrets' | 'connections' | 'providers', name: string): RolePermission {
  const [mayEdit, mayPublish] = [!useRefusal('edit'), !useRefusal('publish')];
  const { data } = useApi('GET /api/live-uses', {}, { enabled: mayEdit && !mayPublish });
  return data?.[kind].includes(name) ? 'publish' : 'edit';
}
