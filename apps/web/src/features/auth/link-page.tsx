import type { Account, InvitedWorkspace } from '@bridle/api';
import { useLocation } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { api } from '../../api.ts';
import { Loading } from '../../ui/loading.tsx';
import { useApi } from '../../use-api.ts';
import { workspacePath } from '../../workspace-address.ts';
import { AuthFrame } from './auth-frame.tsx';
import { type Credentials, CredentialsForm } from './credentials-form.tsx';
import { ForgotPasswordLink } from './forgot-password-link.tsx';
import { tokenIn } from './link-token.ts';
import { RefusedLink } from './refused-link.tsx';
import { SsoOr } from './sign-in-sso.tsx';

function invitation(workspace: InvitedWorkspace | null): string {
  if (!workspace) return 'You were invited.';
  return `${workspace.invitedBy} invited you to the workspace “${workspace.name}”, as ${workspace.role}.`;
}

/** What an invite or reset link opens. Opening it does not use it up. */
export function LinkPage(): ReactNode {
  const token = useLocation({ select: tokenIn });
  const link = useApi('POST /api/auth/read-link', { body: { token } }, { staleTime: Number.POSITIVE_INFINITY });
  if (!link.data) {
    if (!link.error) return <Loading />;
    const footer = (
      <>
        If you have used it already, sign in. <ForgotPasswordLink />
      </>
    );
    return <RefusedLink error={link.error} onRetry={link.refetch} footer={footer} />;
  }
  const { kind, email, workspace } = link.data;
  const next = `${workspace ? workspacePath(workspace.id) : ''}/flows`;

  async function submit({ password, code }: Credentials): Promise<Account> {
    const account = await api.call('POST /api/auth/use-link', { body: { token, password, code } });
    // A new page keeps nothing of whoever was signed in before.
    location.replace(next);
    return account;
  }

  const words =
    kind === 'invite'
      ? { title: 'Join Bridle', description: invitation(workspace), submit: 'Create account' }
      : { title: 'Choose a new password', description: 'It signs you out everywhere else.', submit: 'Set password' };
  return (
    <AuthFrame title={words.title} description={words.description}>
      <SsoOr next={next}>
        <CredentialsForm key={token} isNew fixedEmail={email} submitLabel={words.submit} submit={submit} />
      </SsoOr>
    </AuthFrame>
  );
}
