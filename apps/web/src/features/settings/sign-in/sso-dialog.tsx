import type { SsoFields } from '@bridle/api';
import type { ReactNode } from 'react';
import { Field } from '../../../ui/field.tsx';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { Input } from '../../../ui/input.tsx';
import { TagInput } from '../../../ui/tag-input.tsx';
import { useFields } from '../../../ui/use-fields.ts';
import { changeSso, saveSso } from './change-sso.ts';

/** Sets the provider, and who may come by it. */
export function SsoDialog({ stored, onClose }: { stored: SsoFields | null; onClose: () => void }): ReactNode {
  const { values, change, bind } = useFields({
    name: stored?.name ?? '',
    issuer: stored?.issuer ?? '',
    clientId: stored?.clientId ?? '',
    clientSecret: '',
    domains: stored?.domains ?? [],
    credits: String(stored?.credits ?? ''),
    groupsClaim: stored?.groupsClaim ?? 'groups',
    scopes: stored?.scopes ?? [],
  });
  const keepsSecret = stored?.issuer === values.issuer.trim();

  function save(): Promise<void> {
    const credits = values.credits === '' ? null : Number(values.credits);
    const fields = { ...values, credits, clientSecret: values.clientSecret || undefined };
    return stored ? changeSso(() => fields) : saveSso(fields);
  }

  return (
    <FormDialog isLong title="Single sign-on" submitLabel="Save" onSubmit={save} onClose={onClose}>
      <Field label="Name" hint={`The button will say “Continue with ${values.name.trim() || 'Okta'}”.`}>
        <Input required maxLength={40} placeholder="Okta" {...bind('name')} />
      </Field>
      <Field label="Issuer">
        <Input mono required inputMode="url" placeholder="https://acme.okta.com" {...bind('issuer')} />
      </Field>
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label="Client id">
          <Input mono required {...bind('clientId')} />
        </Field>
        <Field label="Client secret">
          <Input
            type="password"
            autoComplete="new-password"
            required={!keepsSecret}
            placeholder={keepsSecret ? 'Unchanged' : undefined}
            {...bind('clientSecret')}
          />
        </Field>
      </div>
      <Field
        label="Allowed domains"
        hint="Only their addresses may sign in, and each gets an account. With none, only people who have an account or an invite."
      >
        <TagInput value={values.domains} onChange={(domains) => change({ domains })} placeholder="acme.com" />
      </Field>
      <Field label="Credits" hint="What a new account may spend until you grant more.">
        <Input type="number" min={0} placeholder="No cap" {...bind('credits')} />
      </Field>
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label="Groups claim" hint="Where the provider lists a person’s groups.">
          <Input mono required {...bind('groupsClaim')} />
        </Field>
        <Field label="More scopes" hint="Okta needs “groups” to send them.">
          <TagInput value={values.scopes} onChange={(scopes) => change({ scopes })} />
        </Field>
      </div>
    </FormDialog>
  );
}
