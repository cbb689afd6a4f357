import type { Person, PersonWorkspace, WorkspaceChoice } from '@bridle/api';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { refresh } from '../../../shell/refresh.ts';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { Select } from '../../../ui/select.tsx';
import { useApi } from '../../../use-api.ts';
import { useAccount } from '../../auth/session.ts';
import { WorkspaceContentsList } from './workspace-contents.tsx';

interface ChoiceProps {
  workspace: PersonWorkspace;
  heirs: Person[];
  /** An address, or "delete". */
  value: string | undefined;
  onChange: (value: string) => void;
}

function WorkspaceChoiceCard({ workspace, heirs, value, onChange }: ChoiceProps): ReactNode {
  const { name, members, sharedProviders } = workspace;
  const roleOf = (email: string): string | undefined => members.find((member) => member.email === email)?.role;
  const options = [
    ...heirs
      .toSorted((a, b) => Number(!roleOf(a.email)) - Number(!roleOf(b.email)))
      .map(({ email }) => ({ value: email, label: `Hand over to ${email}`, hint: roleOf(email) })),
    sharedProviders.length > 0
      ? { value: 'delete', label: 'Delete it', hint: 'not while it shares a provider', disabled: true }
      : { value: 'delete', label: 'Delete it' },
  ];
  return (
    <section aria-label={name} className="grid grid-cols-1 gap-2 rounded-card border p-3">
      <h3 className="font-medium wrap-anywhere">{name}</h3>
      <WorkspaceContentsList contents={workspace} />
      <Select aria-label={`What becomes of ${name}`} value={value} options={options} onChange={onChange} />
      {value === 'delete' && (
        <Notice tone="waiting">Its endpoints stop now, and all of it is deleted for every member, for good.</Notice>
      )}
    </section>
  );
}

/** Removes a person from the server, once it is chosen what becomes of each workspace that they alone own. */
export function RemoveDialog({ person: { id, email }, onClose }: { person: Person; onClose: () => void }): ReactNode {
  const isSelf = useAccount().id === id;
  const memberships = useApi('GET /api/accounts/:id/memberships', { id }, { gcTime: 0 });
  const heirs = useApi('GET /api/accounts').data?.items.filter((other) => other.id !== id && !other.disabled) ?? [];
  const [chosen, setChosen] = useState<Record<string, string>>({});
  const owned = memberships.data?.items.filter(({ isLastOwner }) => isLastOwner);
  const others = memberships.data?.items.filter(({ isLastOwner }) => !isLastOwner) ?? [];

  async function remove(): Promise<void> {
    const choiceOf = (value = ''): WorkspaceChoice => (value === 'delete' ? value : { handTo: value });
    const workspaces = Object.fromEntries(owned?.map((each) => [each.id, choiceOf(chosen[each.id])]) ?? []);
    await api.call('POST /api/accounts/:id/remove', { id, body: { workspaces } });
    if (isSelf) location.assign('/');
    else
      await refresh('GET /api/accounts', 'GET /api/invites', 'GET /api/workspaces', 'GET /api/workspaces/:id/members');
  }

  return (
    <FormDialog
      isLong
      title={`Remove ${email}`}
      description="Their account, sessions and full keys end now, and their chats are erased. This cannot be undone. The audit log and versions still name them."
      submitLabel="Remove"
      submitButton={{ variant: 'danger', disabled: !owned?.every((each) => chosen[each.id]) }}
      onSubmit={remove}
      // Their workspaces may have changed since this opened.
      onError={() => void memberships.refetch()}
      onClose={onClose}
    >
      <QueryBoundary query={memberships}>
        {() => (
          <>
            {Boolean(owned?.length) && <p>Choose what becomes of each workspace that has no other owner.</p>}
            {owned?.map((workspace) => (
              <WorkspaceChoiceCard
                key={workspace.id}
                workspace={workspace}
                heirs={heirs}
                value={chosen[workspace.id]}
                onChange={(value) => setChosen({ ...chosen, [workspace.id]: value })}
              />
            ))}
            {others.length > 0 && (
              <p className="text-text-2 wrap-anywhere">
                Flows, webhooks and limited keys go on in {others.map(({ name }) => name).join(', ')}.
              </p>
            )}
          </>
        )}
      </QueryBoundary>
    </FormDialog>
  );
}
