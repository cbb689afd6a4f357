import { limits } from '@bridle/flow';
import { useMutation } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { Form } from '../../ui/form.tsx';
import { Input } from '../../ui/input.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useApi } from '../../use-api.ts';
import { AuthFrame } from './auth-frame.tsx';

/** Asks for a mail with a link that sets a new password. */
export function ForgotPasswordPage(): ReactNode {
  const [email, setEmail] = useState('');
  const isOff = useApi('GET /api/auth/forgot-password').data?.available === false;
  const ask = useMutation({ mutationFn: () => api.call('POST /api/auth/forgot-password', { body: { email } }) });
  const footer = (
    <Link to="/sign-in" className="link">
      Back to sign-in
    </Link>
  );

  if (isOff) {
    return (
      <AuthFrame title="Forgot your password?" description="This server cannot mail you a link." footer={footer}>
        <p className="text-text-2">Ask an admin to reset your password in Settings → People.</p>
      </AuthFrame>
    );
  }
  if (ask.isSuccess) {
    return (
      <AuthFrame title="Check your mail" description={email} footer={footer}>
        <p role="status" className="text-text-2">
          If this address has an account, a link is on its way, and works for {limits.forgottenLinkSeconds / 60}{' '}
          minutes. If none comes, ask again in {limits.forgottenQuietSeconds / 60} minutes, or ask an admin.
        </p>
      </AuthFrame>
    );
  }
  return (
    <AuthFrame title="Forgot your password?" description="Get a link that sets a new one." footer={footer}>
      <Form className="grid gap-3" onSubmit={() => ask.mutate()}>
        <Field label="Email">
          <Input
            required
            autoFocus
            inputMode="email"
            autoCapitalize="none"
            autoComplete="username"
            value={email}
            onText={setEmail}
          />
        </Field>
        {ask.error && <Notice tone="failed">{ask.error.message}</Notice>}
        <Button type="submit" variant="primary" size="lg" className="mt-1" loading={ask.isPending}>
          Mail me a link
        </Button>
      </Form>
    </AuthFrame>
  );
}
