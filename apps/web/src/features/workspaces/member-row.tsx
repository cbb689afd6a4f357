import type { Member, Role } from '@bridle/api';
import { useMutation } from '@tanstack/react-query';
import { UserRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { Chip } from '../../ui/chip.tsx';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { RemoveButton } from '../../ui/remove-button.tsx';
import { Select } from '../../ui/select.tsx';
import { useAccount } from '../auth/session.ts';
import { SettingRow } from '../settings/setting-row.tsx';
import { roleDescriptions, roleLabels } from './roles.ts';
import { refreshMembers, useIsLastOwner } from './use-members.ts';
import { useRefusal, useWorkspace } from './use-workspace.ts';

/** One member. An owner changes their role here, or removes them. */
export function MemberRow({ member: { email, role, disabled, byGroup } }: { member: Member }): ReactNode {
  const { id, onlyOwnersPublish } = useWorkspace();
  const isSelf = useAccount().email === email;
  const isLastOwner = useIsLastOwner() && isSelf;
  const mayManage = !useRefusal('manage');
  const [stepsDownTo, setStepsDownTo] = useState<Role>();
  const put = (next: Role): Promise<void> =>
    api.call('PUT /api/workspaces/:id/members/:email', { id, email, body: { role: next } }).then(refreshMembers);
  const change = useMutation({ mutationFn: put });

  const groupNote = byGroup ? ' Their group restores this role at their next single sign-on.' : '';
  const controls = (
    <>
      <Select
        aria-label={`Role of ${email}`}
        className="w-28!"
        value={change.isPending ? change.variables : role}
        onChange={isSelf ? setStepsDownTo : (next) => change.mutate(next)}
        options={roleLabels}
      />
      <span className="flex w-6">
        {!isSelf && (
          <RemoveButton
            name={email}
            consequence={`They lose this workspace at once, and their full keys here are revoked. Its flows, webhooks and limited keys go on, so rotate the keys and secrets that they knew.${groupNote}`}
            onConfirm={() => api.call('DELETE /api/workspaces/:id/members/:email', { id, email }).then(refreshMembers)}
          />
        )}
      </span>
    </>
  );
  return (
    <SettingRow
      icon={UserRound}
      title={email}
      labels={
        <>
          {isSelf && <Chip tone="accent">You</Chip>}
          {byGroup && <Chip>By group</Chip>}
          {disabled && <Chip tone="failed">Disabled</Chip>}
        </>
      }
      detail={roleDescriptions(onlyOwnersPublish)[role] + groupNote}
      actions={mayManage && !isLastOwner ? controls : <Chip>{isLastOwner ? 'The only owner' : roleLabels[role]}</Chip>}
    >
      {change.error && <Notice tone="failed">{change.error.message}</Notice>}
      {stepsDownTo && (
        <ConfirmDialog
          danger
          onOpenChange={() => setStepsDownTo(undefined)}
          title="Stop being an owner?"
          description="Only another owner can make you one again."
          confirmLabel={`Become ${stepsDownTo === 'viewer' ? 'a' : 'an'} ${stepsDownTo}`}
          onConfirm={() => put(stepsDownTo)}
        />
      )}
    </SettingRow>
  );
}
