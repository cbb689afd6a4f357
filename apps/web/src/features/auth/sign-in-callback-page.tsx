import type { SsoChallenge, SsoSession } from '@bridle/api';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { Form } from '../../ui/form.tsx';
import { Input } from '../../ui/input.tsx';
import { Loading } from '../../ui/loading.tsx';
import { Notice } from '../../ui/notice.tsx';
import { workspacePath } from '../../workspace-address.ts';
import { AuthFrame } from './auth-frame.tsx';
import { handStorageTo } from './browser-storage.ts';
import { useCodeStep } from './sign-in-code.tsx';
import { nextPage } from './sign-in-next.ts';
import { SsoButton } from './sign-in-sso.tsx';

/** Never resolves, so that the page stays busy until the next one has loaded. */
function enter({ account, joined }: SsoSession): Promise<never> {
  handStorageTo(account.id);
  location.replace(nextPage() ?? `${joined ? workspacePath(joined) : ''}/flows`);
  return new Promise(() => {});
}

function BackLink(): ReactNode {
  const next = nextPage();
  return (
    <a className="link" href={next ? `/sign-in?${new URLSearchParams({ next })}` : '/sign-in'}>
      Back to sign-in
    </a>
  );
}

function ChallengeForm({ ticket, email, needs }: SsoChallenge): ReactNode {
  const [password, setPassword] = useState('');
  const attempt = useMutation({
    gcTime: 0,
    mutationFn: (code?: string) =>
      api.call('POST /api/auth/sso/confirm', { body: { ticket, password, code } }).then(enter),
  });
  const { code, fields } = useCodeStep(attempt.error, needs === 'code');
  const links = needs === 'password';
  return (
    <AuthFrame
      title={links ? 'Link your account' : 'Enter your code'}
      description={
        links
          ? `${email} already has an account here. Enter its Bridle password this once. If you have lost it, ask an admin to reset it.`
          : `${email} has a second factor.`
      }
      footer={<BackLink />}
    >
      <Form className="grid gap-3" onSubmit={() => attempt.mutate(code)}>
        {links && (
          <Field label="Password">
            <Input
              required
              autoFocus
              type="password"
              autoComplete="current-password"
              value={password}
              onText={setPassword}
            />
          </Field>
        )}
        {fields}
        <Button type="submit" variant="primary" size="lg" className="mt-1" loading={attempt.isPending}>
          {links ? 'Link and sign in' : 'Sign in'}
        </Button>
      </Form>
    </AuthFrame>
  );
}

/** Where the identity provider sends people back to. */
export function SignInCallbackPage(): ReactNode {
  const { data, error } = useQuery({
    queryKey: ['POST /api/auth/sso/finish'],
    // The provider's code works once.
    staleTime: 'static',
    refetchOnWindowFocus: false,
    async queryFn() {
      const answer = await api.call('POST /api/auth/sso/finish', { body: { query: location.search } });
      return 'ticket' in answer ? answer : enter(answer);
    },
  });
  if (data) return <ChallengeForm {...data} />;
  if (!error) return <Loading />;
  return (
    <AuthFrame title="Sign in" description="Single sign-on did not succeed." footer={<BackLink />}>
      <Notice tone="failed">{error.message}</Notice>
      <SsoButton variant="primary" next={nextPage()}>
        Try again
      </SsoButton>
      <SsoButton anotherAccount next={nextPage()}>
        Use another account
      </SsoButton>
    </AuthFrame>
  );
}
