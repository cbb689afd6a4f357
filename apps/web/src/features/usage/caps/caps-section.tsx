import type { WorkspaceCaps } from '@bridle/api';
import { keepPreviousData } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { formatCount } from '../../../format.ts';
import { refreshing } from '../../../query-client.ts';
import { Card } from '../../../ui/card.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { SearchInput } from '../../../ui/input.tsx';
import { NextPageButton } from '../../../ui/next-page-button.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { Cell, Row, Table } from '../../../ui/table.tsx';
import { useApiPages } from '../../../use-api.ts';
import { SettingsSection } from '../../settings/settings-section.tsx';
import { CapsDialog } from './caps-dialog.tsx';

const columns = [
  'Workspace',
  ...['Members', 'Credits spent', 'Cap', 'Balance', 'Tokens this month'].map((label) => ({ label, numeric: true })),
  { label: <span className="sr-only">Actions</span> },
];

function WorkspaceRow({ workspace }: { workspace: WorkspaceCaps }): ReactNode {
  const { name, owners, members, spent, cap, balance, providers } = workspace;
  const used = providers.filter(({ cap, tokens }) => cap || tokens.month > 0);
  const ownedBy = owners.join(', ');
  return (
    <Row>
      <Cell className="py-1.5 wrap-anywhere">
        <span className="font-medium">{name}</span>
        {ownedBy !== name && <p className="text-sm text-text-3">Owned by {ownedBy || 'nobody'}</p>}
      </Cell>
      <Cell numeric data-label="Members">
        {formatCount(members)}
      </Cell>
      <Cell numeric data-label="Spent">
        {formatCount(spent)}
      </Cell>
      <Cell numeric data-label="Cap" className="whitespace-nowrap">
        {cap === null ? <span className="text-text-3">No cap</span> : formatCount(cap)}
      </Cell>
      <Cell numeric data-label="Balance">
        <span className={balance === 0 ? 'font-medium text-failed' : undefined}>
          {balance === null ? '–' : formatCount(balance)}
        </span>
      </Cell>
      <Cell numeric data-label="Tokens">
        {used.length === 0 && '–'}
        {used.map(({ provider, cap, tokens }) => (
          <p key={provider}>
            {formatCount(tokens.month)}{' '}
            <span className="text-sm text-text-3">
              on {provider}
              {cap && ', capped'}
            </span>
          </p>
        ))}
      </Cell>
      <Cell className="w-16 text-right">
        <DialogButton size="sm" label="Manage" aria-label={`Manage ${name}`}>
          {(close) => <CapsDialog workspace={workspace} onClose={close} />}
        </DialogButton>
      </Cell>
    </Row>
  );
}

/** Every workspace of this server and what it may spend, for its admins. */
export function CapsSection(): ReactNode {
  const [q, setQ] = useState('');
  const workspaces = useApiPages(
    'GET /api/admin/workspaces',
    { q },
    { placeholderData: keepPreviousData, ...refreshing },
  );
  return (
    <SettingsSection
      title="Caps"
      description="What each workspace spends, in credits and in tokens on shared providers. Its contents are for its members."
    >
      <SearchInput
        label="Search workspaces"
        placeholder="A name, or an owner’s address"
        maxLength={254}
        value={q}
        onText={setQ}
      />
      <Card>
        <QueryBoundary query={workspaces}>
          {(items) =>
            items.length === 0 ? (
              <p className="p-4 text-sm text-text-3">No workspace matches.</p>
            ) : (
              <Table stacked aria-label="Workspaces" columns={columns}>
                {items.map((workspace) => (
                  <WorkspaceRow key={workspace.id} workspace={workspace} />
                ))}
              </Table>
            )
          }
        </QueryBoundary>
      </Card>
      <NextPageButton pages={workspaces} className="justify-self-center">
        Show more
      </NextPageButton>
    </SettingsSection>
  );
}
