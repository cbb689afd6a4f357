import type { OAuthClient } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Field } from '../../../ui/field.tsx';
import { Input, SecretInput } from '../../../ui/input.tsx';
import { Segmented } from '../../../ui/segmented.tsx';
import type { useFields } from '../../../ui/use-fields.ts';

/** An OAuth2 client as it is typed. */
export type OAuthForm = Required<OAuthClient> & { grant: 'client' | 'refresh' };

export const emptyOAuthForm: OAuthForm = {
  grant: 'client',
  tokenUrl: '',
  clientId: '',
  clientSecret: '',
  refreshToken: '',
  scope: '',
  audience: '',
  sendAs: 'basic',
};

/** Leaves out what is blank, and a refresh token that was typed before the grant was changed. */
export function toOAuthClient(form: OAuthForm): OAuthClient {
  const optional = (text: string): string | undefined => text.trim() || undefined;
  return {
    tokenUrl: form.tokenUrl.trim(),
    clientId: form.clientId,
    clientSecret: optional(form.clientSecret),
    refreshToken: form.grant === 'refresh' ? form.refreshToken : undefined,
    scope: optional(form.scope),
    audience: optional(form.audience),
    sendAs: form.sendAs,
  };
}

const grants = { client: 'Client credentials', refresh: 'Refresh token' };
const ways = { basic: 'Basic header', body: 'Form body' };
/** What the gate needs to fetch access tokens. */
export function OAuthFields({ values, change, bind }: ReturnType<typeof useFields<OAuthForm>>): ReactNode {
  const refreshes = values.grant === 'refresh';
  return (
    <div className="grid grid-cols-2 gap-3">
      <Field label="Grant">
        <Segmented value={values.grant} options={grants} onChange={(grant) => change({ grant })} />
      </Field>
      <Field label="Send id and secret in">
        <Segmented value={values.sendAs} options={ways} onChange={(sendAs) => change({ sendAs })} />
      </Field>
      <Field label="Token URL" className="col-span-2">
        <Input mono required placeholder="https://auth.example.com/oauth/token" {...bind('tokenUrl')} />
      </Field>
      <Field label="Client id">
        <Input mono required {...bind('clientId')} />
      </Field>
      <Field label="Client secret">
        <SecretInput required={!refreshes} placeholder={refreshes ? 'If it has one' : ''} {...bind('clientSecret')} />
      </Field>
      {refreshes && (
        <Field label="Refresh token" className="col-span-2">
          <SecretInput required {...bind('refreshToken')} />
        </Field>
      )}
      <Field label="Scope">
        <Input mono placeholder="Optional" {...bind('scope')} />
      </Field>
      <Field label="Audience">
        <Input mono placeholder="Optional" {...bind('audience')} />
      </Field>
    </div>
  );
}
