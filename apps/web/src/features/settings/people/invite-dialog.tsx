import type { OneTimeLink } from '@bridle/api';
import type { ReactNode } from 'react';
import { api } from '../../../api.ts';
import { refresh } from '../../../shell/refresh.ts';
import { Field } from '../../../ui/field.tsx';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { Input } from '../../../ui/input.tsx';
import { Segmented } from '../../../ui/segmented.tsx';
import { useFields } from '../../../ui/use-fields.ts';

const roles = { member: 'Member', admin: 'Admin' };

/** Asks whom to invite, as what, and with how many credits. */
export function InviteDialog({
  onLink,
  onClose,
}: {
  onLink: (made: OneTimeLink) => void;
  onClose: () => void;
}): ReactNode {
  const { values, change, bind } = useFields({ email: '', role: 'member', credits: '' });

  async function invite(): Promise<void> {
    const credits = values.credits === '' ? null : Number(values.credits);
    const body = { email: values.email, admin: values.role === 'admin', credits };
    const made = await api.call('POST /api/invites', { body });
    await refresh('GET /api/invites');
    onLink(made);
  }

  return (
    <FormDialog
      size="sm"
      title="Invite someone"
      description="You get a link to pass on. They choose their own password."
      submitLabel="Create link"
      onSubmit={invite}
      onClose={onClose}
    >
      <Field label="Email">
        <Input required inputMode="email" autoCapitalize="none" {...bind('email')} />
      </Field>
      <Field label="Role" hint="An admin also manages people, credits and the server’s settings.">
        <Segmented value={values.role} options={roles} onChange={(role) => change({ role })} />
      </Field>
      <Field label="Credits" hint="What they may spend until you grant more.">
        <Input type="number" min={0} placeholder="No cap" {...bind('credits')} />
      </Field>
    </FormDialog>
  );
}
