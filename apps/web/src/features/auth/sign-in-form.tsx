import type { ReactNode } from 'react';
import { api } from '../../api.ts';
import { CredentialsForm } from './credentials-form.tsx';

/** Signs in to an account that exists. */
export function SignInForm({ fixedEmail }: { fixedEmail?: string }): ReactNode {
  return (
    <CredentialsForm
      submitLabel="Sign in"
      fixedEmail={fixedEmail}
      submit={(body) => api.call('POST /api/auth/sign-in/email', { body })}
    />
  );
}
