import type { OneTimeLink, Role } from '@bridle/api';
import { ApiError } from '@bridle/sdk';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { Field } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Input } from '../../ui/input.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { useAccount } from '../auth/session.ts';
import { InviteDialog } from '../settings/people/invite-dialog.tsx';
import { roleDescriptions, roleLabels } from './roles.ts';
import { refreshMembers, useMembers } from './use-members.ts';
import { useWorkspace } from './use-workspace.ts';

interface AddMemberDialogProps {
  onInvited: (made: OneTimeLink) => void;
  onClose: () => void;
}

/** Adds an account to the open workspace. For an admin, an address that has none leads on to its invite. */
export function AddMemberDialog({ onInvited, onClose }: AddMemberDialogProps): ReactNode {
  const { id, name, onlyOwnersPublish } = useWorkspace();
  const members = useMembers().data;
  const [typed, setTyped] = useState('');
  const [role, setRole] = useState<Role>('editor');
  const [isInviting, setInviting] = useState(false);
  const { admin } = useAccount();
  const email = typed.trim().toLowerCase();

  async function add(): Promise<void> {
    // The same request changes a role, which nobody means by "Add".
    if (members?.some((member) => member.email === email)) throw new Error(`${email} is a member already.`);
    await api.call('PUT /api/workspaces/:id/members/:email', { id, email, body: { role } });
    await refreshMembers();
  }

  if (isInviting) return <InviteDialog email={email} workspace={id} role={role} onLink={onInvited} onClose={onClose} />;
  return (
    <FormDialog
      title={`Add a member to ${name}`}
      submitLabel="Add member"
      onSubmit={add}
      onError={(error) => setInviting(admin && error instanceof ApiError && error.code === 'no_account')}
      onClose={onClose}
    >
      <Field
        label="Email"
        hint={`Of their account on this server. ${admin ? 'Someone who has none is invited.' : 'An admin invites those who have none.'}`}
      >
        <Input autoFocus required inputMode="email" value={typed} onText={setTyped} />
      </Field>
      <Field label="Role" hint={roleDescriptions(onlyOwnersPublish)[role]}>
        <Segmented className="justify-self-start" value={role} onChange={setRole} options={roleLabels} />
      </Field>
    </FormDialog>
  );
}
