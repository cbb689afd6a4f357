import type { WorkspaceCaps } from '@bridle/api';
import type { ReactNode } from 'react';
import { Notice } from '../../../ui/notice.tsx';
import { useApi } from '../../../use-api.ts';

const NAMED = 5;

function lacksCapOf(capped: WorkspaceCaps, other: WorkspaceCaps): boolean {
  const providers = new Set(capped.providers.filter(({ cap }) => cap).map(({ provider }) => provider));
  if (capped.cap !== null && other.cap === null) return true;
  return other.providers.some(({ provider, cap }) => !cap && providers.has(provider));
}

/** Names the other workspaces in which a capped workspace's owner can still spend freely. */
export function UncappedNotice({ workspace, owner }: { workspace: WorkspaceCaps; owner: string }): ReactNode {
  const { data } = useApi('GET /api/admin/workspaces', { query: { q: owner, limit: 200 } });
  const free = (data?.items ?? []).filter(
    (other) => other.id !== workspace.id && other.owners.includes(owner) && lacksCapOf(workspace, other),
  );
  if (free.length === 0) return null;
  const names = free.slice(0, NAMED).map(({ name }) => name);
  if (free.length > NAMED) names.push(`${free.length - NAMED} more`);
  return (
    <Notice tone="waiting">
      {owner} also owns {new Intl.ListFormat('en-GB').format(names)}, without all of these caps.
    </Notice>
  );
}
