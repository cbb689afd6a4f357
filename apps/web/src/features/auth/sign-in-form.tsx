import type { ReactNode } from 'react';
import { api } from '../../api.ts';
import { CredentialsForm } from './credentials-form.tsx';
import { SsoOr } from './sign-in-sso.tsx';

interface SignInFormProps {
  fixedEmail?: string;
  /** Where a single sign-on comes back to. By default this page. */
  next?: string;
  /** Stands below the form with the password. */
  children?: ReactNode;
}

/** Signs in to an account that exists. */
export function SignInForm({
  fixedEmail,
  next = location.pathname + location.search,
  children,
}: SignInFormProps): ReactNode {
  return (
    <SsoOr next={next}>
      <CredentialsForm
        submitLabel="Sign in"
        fixedEmail={fixedEmail}
        submit={(body) => api.call('POST /api/auth/sign-in/email', { body })}
      />
      {children}
    </SsoOr>
  );
}
