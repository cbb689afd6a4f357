import { LogOut, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { Card } from '../../ui/card.tsx';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Field } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Input } from '../../ui/input.tsx';
import { useApi } from '../../use-api.ts';
import { useAccount } from '../auth/session.ts';
import { WorkspaceContentsList } from '../settings/people/workspace-contents.tsx';
import { SettingRow } from '../settings/setting-row.tsx';
import { useIsLastOwner } from './use-members.ts';
import { useWorkspace } from './use-workspace.ts';

const goToAnother = (): void => location.replace('/');

function DeleteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { id, name } = useWorkspace();
  const [typed, setTyped] = useState('');
  const contents = useApi('GET /api/workspaces/:id/contents', { id }, { gcTime: 0 }).data;
  return (
    <FormDialog
      title={`Delete ${name}?`}
      description="Its flows stop at once, and everything in it is erased, for every member. This cannot be undone."
      submitLabel="Delete workspace"
      submitButton={{ variant: 'danger', disabled: typed.trim() !== name }}
      onSubmit={() => api.call('DELETE /api/workspaces/:id', { id }).then(goToAnother)}
      onClose={onClose}
    >
      {contents && <WorkspaceContentsList contents={contents} />}
      <Field label="Type its name to confirm">
        <Input autoFocus value={typed} onText={setTyped} />
      </Field>
    </FormDialog>
  );
}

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
          description="Your full keys here are revoked. Only an owner can add you again, which gives you back your chats and notes here."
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
      <ul>
        {members > 1 && <LeaveRow />}
        <SettingRow
          icon={Trash2}
          title="Delete this workspace"
          detail="Everything in it is erased, for every member."
          actions={
            <DialogButton needs="manage" size="sm" variant="danger" label="Delete">
              {(close) => <DeleteDialog onClose={close} />}
            </DialogButton>
          }
        />
      </ul>
    </Card>
  );
}
