import type { OneTimeLink, Person } from '@bridle/api';
import { UserPlus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatCount } from '../../../format.ts';
import { Card } from '../../../ui/card.tsx';
import { Chip } from '../../../ui/chip.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { Cell, Row, Table } from '../../../ui/table.tsx';
import { useApi } from '../../../use-api.ts';
import { useAccount } from '../../auth/session.ts';
import { SettingsSection } from '../settings-section.tsx';
import { InviteDialog } from './invite-dialog.tsx';
import { InviteList } from './invite-list.tsx';
import { LinkDialog } from './link-dialog.tsx';
import { PersonActions } from './person-actions.tsx';

function PersonRow({ person, onLink }: { person: Person; onLink: (made: OneTimeLink) => void }): ReactNode {
  const { id, email, admin, disabled, balance, spent, hasOwnWorkspace } = person;
  const left = balance === null ? <span className="text-text-3">No cap</span> : formatCount(balance);
  const isSelf = useAccount().id === id;
  return (
    <Row>
      <Cell>
        <div className="flex items-center gap-2 wrap-anywhere">
          <span className={disabled ? 'text-text-3' : 'font-medium'}>{email}</span>
          {isSelf && <Chip>You</Chip>}
          {disabled && <Chip tone="failed">Disabled</Chip>}
        </div>
      </Cell>
      <Cell>{admin ? 'Admin' : 'Member'}</Cell>
      <Cell numeric data-label="Spent">
        {hasOwnWorkspace ? formatCount(spent) : '–'}
      </Cell>
      <Cell numeric data-label="Left">
        {hasOwnWorkspace ? left : '–'}
      </Cell>
      <Cell className="w-16 text-right">
        <PersonActions person={person} onLink={onLink} />
      </Cell>
    </Row>
  );
}

/** Every account of this server, for its admins. */
export function PeopleSection(): ReactNode {
  const people = useApi('GET /api/accounts');
  const [made, setMade] = useState<OneTimeLink>();
  return (
    <SettingsSection
      title="People"
      description="The accounts of this server, with the credits of each one’s own workspace. Caps has all workspaces."
      action={
        <DialogButton variant="primary" icon={UserPlus} label="Invite">
          {(close) => <InviteDialog onLink={setMade} onClose={close} />}
        </DialogButton>
      }
    >
      <Card>
        <QueryBoundary query={people}>
          {({ items }) => (
            <Table
              stacked
              aria-label="People"
              columns={[
                'Email',
                'Role',
                { label: 'Credits spent', numeric: true },
                { label: 'Credits left', numeric: true },
                { label: <span className="sr-only">Actions</span> },
              ]}
            >
              {items.map((person) => (
                <PersonRow key={person.id} person={person} onLink={setMade} />
              ))}
            </Table>
          )}
        </QueryBoundary>
      </Card>
      <InviteList />

      {made && <LinkDialog made={made} onClose={() => setMade(undefined)} />}
    </SettingsSection>
  );
}
