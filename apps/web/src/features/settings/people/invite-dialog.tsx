import type { OneTimeLink, Role } from '@bridle/api';
import type { ReactNode } from 'react';
import { api } from '../../../api.ts';
import { refresh } from '../../../shell/refresh.ts';
import { Field } from '../../../ui/field.tsx';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { Input } from '../../../ui/input.tsx';
import { Segmented } from '../../../ui/segmented.tsx';
import { Select } from '../../../ui/select.tsx';
import { useFields } from '../../../ui/use-fields.ts';
import { useApi } from '../../../use-api.ts';
import { roleDescriptions, roleLabels } from '../../workspaces/roles.ts';
import { useWorkspaces } from '../../workspaces/use-workspace.ts';

const serverRoles = { member: 'Member', admin: 'Admin' };

interface InviteDialogProps {
  /** What the form starts with. */
  email?: string;
  workspace?: string;
  role?: Role;
  onLink: (made: OneTimeLink) => void;
  onClose: () => void;
}

/** Asks whom to invite, as what, to which workspace, and with how many credits. */
export function InviteDialog({
  email = '',
  workspace = '',
  role = 'editor',
  onLink,
  onClose,
}: InviteDialogProps): ReactNode {
  const { values, change, bind } = useFields({
    email,
    serverRole: 'member',
    credits: '',
    workspace,
    role: role as string,
  });
  const owned = useWorkspaces().filter((each) => each.role === 'owner');
  const place = owned.find(({ id }) => id === values.workspace);
  const placeRole = values.role as Role;
  const willMail = Boolean(useApi('GET /api/mail').data?.source);

  async function invite(): Promise<void> {
    const made = await api.call('POST /api/invites', {
      body: {
        email: values.email,
        admin: values.serverRole === 'admin',
        credits: values.credits === '' ? null : Number(values.credits),
        ...(place && { workspace: place.id, role: placeRole }),
      },
    });
    await refresh('GET /api/invites');
    onLink(made);
  }

  return (
    <FormDialog
      isLong
      title="Invite someone"
      description={`${willMail ? 'They get a link by mail.' : 'You get a link to pass on.'} They choose their own password.`}
      submitLabel={willMail ? 'Send invite' : 'Create link'}
      onSubmit={invite}
      onClose={onClose}
    >
      <Field label="Email">
        <Input required inputMode="email" autoCapitalize="none" {...bind('email')} />
      </Field>
      <Field label="Add to a workspace" hint={!place && 'Everyone also gets a workspace of their own.'}>
        <Select
          value={place?.id ?? ''}
          options={[{ value: '', label: 'None' }, ...owned.map(({ id, name }) => ({ value: id, label: name }))]}
          onChange={(id) => change({ workspace: id })}
        />
      </Field>
      {place && (
        <Field label="Role there" hint={roleDescriptions(place.onlyOwnersPublish)[placeRole]}>
          <Segmented value={placeRole} options={roleLabels} onChange={(next) => change({ role: next })} />
        </Field>
      )}
      <Field label="Role on the server" hint="An admin also manages people, credits and the server’s settings.">
        <Segmented value={values.serverRole} options={serverRoles} onChange={(serverRole) => change({ serverRole })} />
      </Field>
      <Field label="Credits" hint="What they may spend in their own workspace, until you grant more.">
        <Input type="number" min={0} placeholder="No cap" {...bind('credits')} />
      </Field>
    </FormDialog>
  );
}
