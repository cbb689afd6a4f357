import type { Role } from '@bridle/api';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { Field } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Input } from '../../ui/input.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { roleDescriptions, roleLabels } from './roles.ts';
import { refreshMembers, useMembers } from './use-members.ts';
import { useWorkspace } from './use-workspace.ts';

/** Adds an account of this server to the open workspace. */
export function AddMemberDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { id, name, onlyOwnersPublish } = useWorkspace();
  const members = useMembers().data;
  const [typed, setTyped] = useState('');
  const [role, setRole] = useState<Role>('editor');
  const email = typed.trim().toLowerCase();

  async function add(): Promise<void> {
    // The same request changes a role, which nobody means by "Add".
    if (members?.some((member) => member.email === email)) throw new Error(`${email} is a member already.`);
    await api.call('PUT /api/workspaces/:id/members/:email', { id, email, body: { role } });
    await refreshMembers();
  }

  return (
    <FormDialog title={`Add a member to ${name}`} submitLabel="Add member" onSubmit={add} onClose={onClose}>
      <Field label="Email" hint="Of their account on this server.">
        <Input autoFocus required inputMode="email" value={typed} onText={setTyped} />
      </Field>
      <Field label="Role" hint={roleDescriptions(onlyOwnersPublish)[role]}>
        <Segmented className="justify-self-start" value={role} onChange={setRole} options={roleLabels} />
      </Field>
    </FormDialog>
  );
}
