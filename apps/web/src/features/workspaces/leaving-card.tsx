import { LogOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../api.ts';
import { Card } from '../../ui/card.tsx';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { useAccount } from '../auth/session.ts';
import { SettingRow } from '../settings/setting-row.tsx';
import { useIsLastOwner } from './use-members.ts';
import { useWorkspace } from './use-workspace.ts';

const goToAnother = (): void => location.replace('/');

function LeaveRow(): ReactNode {
  const { id, name } = useWorkspace();
  const { email } = useAccount();
  const isLastOwner = useIsLastOwner();
  return (
    <SettingRow
      icon={LogOut}
      title="Leave this workspace"
      detail={
        isLastOwner ? 'You are its last owner. Make someone else an owner first.' : 'Its flows go on without you.'
      }
      actions={
        <ConfirmButton
          button={{ size: 'sm', label: 'Leave', disabled: isLastOwner }}
          danger
          title={`Leave ${name}?`}
          description="Your full keys here are revoked, and your chats and notes here are erased. Only an owner can add you again."
          confirmLabel="Leave"
          onConfirm={() => api.call('DELETE /api/workspaces/:id/members/:email', { id, email }).then(goToAnother)}
        />
      }
    />
  );
}

/** Leaving the open workspace, and deleting it. */
export function LeavingCard(): ReactNode {
  const { members } = useWorkspace();
  return (
    <Card>
      <ul>{members > 1 && <LeaveRow />}</ul>
    </Card>
  );
}
