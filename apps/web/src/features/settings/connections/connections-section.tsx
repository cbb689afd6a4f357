import { Cable, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Card } from '../../../ui/card.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { EmptyState } from '../../../ui/empty-state.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { SettingsSection } from '../settings-section.tsx';
import { ConnectionDialog } from './connection-dialog.tsx';
import { ConnectionRow } from './connection-row.tsx';
import { useConnections } from './use-connections.ts';

/** The systems that the workspace's flows sign in to. */
export function ConnectionsSection(): ReactNode {
  return (
    <SettingsSection
      title="Connections"
      description="The databases that your flows query. A password is stored encrypted, and goes only to its own server."
      action={
        <DialogButton needs="edit" variant="primary" icon={Plus} label="Add connection">
          {(close) => <ConnectionDialog onClose={close} />}
        </DialogButton>
      }
    >
      <Card>
        <QueryBoundary query={useConnections()}>
          {(items) =>
            items.length === 0 ? (
              <EmptyState icon={Cable} title="No connections yet">
                Add a PostgreSQL or MySQL database, and choose it in a SQL node.
              </EmptyState>
            ) : (
              <ul aria-label="Connections">
                {items.map((connection) => (
                  <ConnectionRow key={connection.name} connection={connection} />
                ))}
              </ul>
            )
          }
        </QueryBoundary>
      </Card>
    </SettingsSection>
  );
}
