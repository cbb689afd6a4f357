import type { Account } from '@bridle/api';
import { useLocation } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { api } from '../../api.ts';
import { ButtonLink } from '../../ui/button-link.tsx';
import { Loading } from '../../ui/loading.tsx';
import { useApi } from '../../use-api.ts';
import { AuthFrame } from './auth-frame.tsx';
import { CredentialsForm } from './credentials-form.tsx';

const wording = {
  invite: { title: 'Join Bridle', description: 'You were invited. Choose a password.', submit: 'Create account' },
  reset: { title: 'Choose a new password', description: 'An admin has reset your old one.', submit: 'Set password' },
};

/** What an invite or reset link opens. Opening it does not use it up. */
export function LinkPage(): ReactNode {
  const token = useLocation({ select: ({ hash }) => hash });
  const { data, error } = useApi(
    'POST /api/auth/read-link',
    { body: { token } },
    { staleTime: Number.POSITIVE_INFINITY },
  );

  async function submit({ password }: { password: string }): Promise<Account> {
    const account = await api.call('POST /api/auth/use-link', { body: { token, password } });
    // A new page keeps nothing of whoever was signed in before.
    location.replace('/flows');
    return account;
  }

  if (error) {
    return (
      <AuthFrame title="This link does not work" description={error.message}>
        <ButtonLink size="lg" to="/sign-in">
          Go to sign-in
        </ButtonLink>
      </AuthFrame>
    );
  }
  if (!data) return <Loading />;
  const words = wording[data.kind];
  return (
    <AuthFrame title={words.title} description={words.description}>
      <CredentialsForm key={token} isNew fixedEmail={data.email} submitLabel={words.submit} submit={submit} />
    </AuthFrame>
  );
}
