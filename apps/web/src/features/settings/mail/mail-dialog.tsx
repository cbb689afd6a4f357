import type { MailSummary } from '@bridle/api';
import type { ReactNode } from 'react';
import { api } from '../../../api.ts';
import { refresh } from '../../../shell/refresh.ts';
import { Field } from '../../../ui/field.tsx';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { Input } from '../../../ui/input.tsx';
import { Segmented } from '../../../ui/segmented.tsx';
import { useFields } from '../../../ui/use-fields.ts';
import { fromSmtpUrl, type Security, toSmtpUrl, usualPorts } from './smtp-url.ts';

const securityOptions: Record<Security, string> = { starttls: 'STARTTLS', tls: 'TLS', optional: 'Optional' };

const securityHints: Record<Security, string> = {
  starttls: 'Nothing is sent unless the server agrees to encrypt.',
  tls: 'Encrypted from the first byte.',
  optional:
    'Mail and the password travel as plain text unless the server offers to encrypt. For a relay on your own network.',
};

/** Sets the SMTP server. */
export function MailDialog({ stored, onClose }: { stored: MailSummary; onClose: () => void }): ReactNode {
  const { values, change, bind } = useFields({ ...fromSmtpUrl(stored.url), from: stored.from ?? '' });
  const { security, user, password } = values;

  async function save(): Promise<void> {
    const url = toSmtpUrl({ ...values, user: user.trim() }, stored.url);
    await api.call('PUT /api/mail', { body: { url, from: values.from.trim() } });
    await refresh('GET /api/mail');
  }

  return (
    <FormDialog title="Mail server" submitLabel="Save" onSubmit={save} onClose={onClose}>
      <div className="grid grid-cols-[1fr_96px] gap-3">
        <Field label="Host">
          <Input mono required placeholder="smtp.example.com" {...bind('host')} />
        </Field>
        <Field label="Port">
          <Input mono type="number" min={1} max={65_535} placeholder={usualPorts[security]} {...bind('port')} />
        </Field>
      </div>
      <Field label="Security" hint={securityHints[security]}>
        <Segmented value={security} options={securityOptions} onChange={(next) => change({ security: next })} />
      </Field>
      <div className="grid grid-cols-2 gap-3">
        <Field label="User" hint="Empty if the server needs none.">
          <Input required={Boolean(password)} {...bind('user')} />
        </Field>
        <Field label="Password" hint="Never shown, so enter it on each save.">
          <Input type="password" autoComplete="new-password" required={Boolean(user)} {...bind('password')} />
        </Field>
      </div>
      <Field label="From" hint="The sender of every message.">
        <Input required placeholder="Support <support@example.com>" {...bind('from')} />
      </Field>
    </FormDialog>
  );
}
