import { MailPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../../api.ts';
import { formatDayAndTime, plural } from '../../../format.ts';
import { Card } from '../../../ui/card.tsx';
import { Chip } from '../../../ui/chip.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { RemoveButton } from '../../../ui/remove-button.tsx';
import { useApi } from '../../../use-api.ts';
import { roleLabels } from '../../workspaces/roles.ts';
import { SettingRow } from '../setting-row.tsx';

/** The invites that nobody has used yet, if there are any. */
export function InviteList(): ReactNode {
  const invites = useApi('GET /api/invites');
  if (invites.isPending || invites.data?.items.length === 0) return null;
  return (
    <Card title="Open invites">
      <QueryBoundary query={invites}>
        {({ items }) => (
          <ul aria-label="Open invites">
            {items.map(({ id, email, admin, credits, workspace, expiresAt }) => (
              <SettingRow
                key={id}
                icon={MailPlus}
                title={email}
                labels={admin && <Chip tone="accent">Admin</Chip>}
                detail={`${workspace ? `${roleLabels[workspace.role]} in ${workspace.name} · ` : ''}${credits === null ? 'No cap' : plural(credits, 'credit')} · Expires ${formatDayAndTime(expiresAt)}`}
                actions={
                  <RemoveButton
                    verb="Withdraw"
                    name={`the invite for ${email}`}
                    consequence="Its link stops working."
                    onConfirm={() => api.call('DELETE /api/invites/:id', { id })}
                    listedBy="GET /api/invites"
                  />
                }
              />
            ))}
          </ul>
        )}
      </QueryBoundary>
    </Card>
  );
}
