import type { WorkspaceCaps } from '@bridle/api';
import type { ReactNode } from 'react';
import { api } from '../../../api.ts';
import { formatCount } from '../../../format.ts';
import { Card } from '../../../ui/card.tsx';
import { ConfirmButton } from '../../../ui/confirm-button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { Figure } from '../figure.tsx';
import { changeCaps } from './change-caps.ts';
import { CreditCapDialog, GrantDialog } from './credit-dialogs.tsx';
import { GrantList } from './grant-list.tsx';
import { ProviderTable } from './provider-table.tsx';
import { TokenCapActions } from './token-cap-actions.tsx';
import { UncappedNotice } from './uncapped-notice.tsx';

function CreditActions({ workspace }: { workspace: WorkspaceCaps }): ReactNode {
  const { id, name, cap } = workspace;
  return (
    <>
      <DialogButton size="sm" label={cap === null ? 'Set a cap' : 'Change the cap'}>
        {(close) => <CreditCapDialog workspace={workspace} onClose={close} />}
      </DialogButton>
      {cap !== null && (
        <>
          <DialogButton size="sm" label="Grant credits">
            {(close) => <GrantDialog workspace={workspace} onClose={close} />}
          </DialogButton>
          <ConfirmButton
            button={{ size: 'sm', label: 'Lift the cap' }}
            title="Lift the cap of credits?"
            description={`${name} can then spend without limit.`}
            confirmLabel="Lift"
            onConfirm={() => changeCaps(api.call('DELETE /api/admin/workspaces/:id/cap', { id }))}
          />
        </>
      )}
    </>
  );
}

/** One workspace's caps and grants. */
export function CapsDialog({ workspace, onClose }: { workspace: WorkspaceCaps; onClose: () => void }): ReactNode {
  const { name, owners, spent, cap, balance, providers } = workspace;
  return (
    <Dialog
      size="lg"
      title={`Caps of ${name}`}
      description="A change holds at once, for runs under way too. The workspace’s owners see it in their audit log."
      onOpenChange={onClose}
    >
      <div className="grid grid-cols-1 gap-3">
        {owners.length === 1 && <UncappedNotice workspace={workspace} owner={owners[0] as string} />}
        <Card title="Credits" actions={<CreditActions workspace={workspace} />}>
          <div className="flex">
            <Figure label="Spent" value={formatCount(spent)} />
            <Figure label="Cap" value={cap === null ? 'No cap' : formatCount(cap)} />
            {balance !== null && <Figure label="Balance" value={formatCount(balance)} />}
          </div>
        </Card>
        <Card title="Shared providers" hint="Days and months are UTC’s.">
          {providers.length === 0 ? (
            <p className="p-4 text-text-2">No other workspace shares a provider.</p>
          ) : (
            <ProviderTable
              providers={providers}
              actions={(usage) => <TokenCapActions workspace={workspace} usage={usage} />}
            />
          )}
        </Card>
        <GrantList workspace={workspace} />
      </div>
    </Dialog>
  );
}
