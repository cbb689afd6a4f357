import type { Account } from '@bridle/api';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { Form } from '../../ui/form.tsx';
import { Input } from '../../ui/input.tsx';
import { Notice } from '../../ui/notice.tsx';
import { startSession } from './session.ts';

interface CredentialsFormProps {
  submitLabel: string;
  submit: (credentials: { email: string; password: string }) => Promise<Account>;
  /** Asks for a password to be chosen, rather than recalled. */
  isNew?: boolean;
  /** An address that cannot be changed. */
  fixedEmail?: string;
}

/** Asks for an address and a password, and starts the session that `submit` yields. */
export function CredentialsForm({ submitLabel, submit, isNew, fixedEmail }: CredentialsFormProps): ReactNode {
  const [email, setEmail] = useState(fixedEmail ?? '');
  const [password, setPassword] = useState('');
  const attempt = useMutation({ mutationFn: () => submit({ email, password }), onSuccess: startSession, gcTime: 0 });
  return (
    <Form className="grid gap-3" onSubmit={() => attempt.mutate()}>
      <Field label="Email">
        <Input
          required
          autoFocus={!fixedEmail}
          readOnly={Boolean(fixedEmail)}
          inputMode="email"
          autoCapitalize="none"
          autoComplete="username"
          value={email}
          onText={setEmail}
        />
      </Field>
      <Field label="Password" hint={isNew && 'At least 8 characters.'}>
        <Input
          required
          autoFocus={Boolean(fixedEmail)}
          type="password"
          minLength={isNew ? 8 : undefined}
          autoComplete={isNew ? 'new-password' : 'current-password'}
          value={password}
          onText={setPassword}
        />
      </Field>
      {attempt.error && <Notice tone="failed">{attempt.error.message}</Notice>}
      <Button type="submit" variant="primary" size="lg" className="mt-1" loading={attempt.isPending}>
        {submitLabel}
      </Button>
    </Form>
  );
}
