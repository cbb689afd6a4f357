import type { ProviderSummary } from '@bridle/api';
import { Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../../api.ts';
import { refresh } from '../../../shell/refresh.ts';
import { ConfirmButton } from '../../../ui/confirm-button.tsx';

/** Lets an admin share their provider with all workspaces, or stop. */
export function ShareButton({ provider: { name, shared } }: { provider: ProviderSummary }): ReactNode {
  const verb = shared ? 'Stop sharing' : 'Share';

  async function toggle(): Promise<void> {
    await api.call('PUT /api/providers/:name/sharing', { name, body: { shared: !shared } });
    await refresh('GET /api/providers');
  }

  return (
    <ConfirmButton
      button={{ size: 'sm', icon: Users, 'aria-label': `${verb} ${name}`, label: verb, needs: 'publish' }}
      danger={shared}
      title={`${verb} ${name}?`}
      description={
        shared
          ? 'Other people’s agents and chats that use its models fail from now on, in published flows too.'
          : 'Everyone on this server can use its models, on your bill. They cannot see its key, or change it. Cap each workspace’s tokens in Settings → Caps.'
      }
      confirmLabel={verb}
      onConfirm={toggle}
    />
  );
}
