import type { Account } from '@bridle/api';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { Form } from '../../ui/form.tsx';
import { Input } from '../../ui/input.tsx';
import { startSession } from './session.ts';
import { useCodeStep } from './sign-in-code.tsx';

export interface Credentials {
  email: string;
  password: string;
  /** The second factor, once the server has asked for it. */
  code?: string;
}

interface CredentialsFormProps {
  submitLabel: string;
  submit: (credentials: Credentials) => Promise<Account>;
  /** Asks for a password to be chosen, rather than recalled. */
  isNew?: boolean;
  /** An address that cannot be changed. */
  fixedEmail?: string;
}

/** Asks for an address and a password, and starts the session that `submit` yields. */
export function CredentialsForm({ submitLabel, submit, isNew, fixedEmail }: CredentialsFormProps): ReactNode {
  const [email, setEmail] = useState(fixedEmail ?? '');
  const [password, setPassword] = useState('');
  const attempt = useMutation({ mutationFn: submit, onSuccess: startSession, gcTime: 0 });
  const { code, fields } = useCodeStep(attempt.error);
  return (
    <Form className="grid gap-3" onSubmit={() => attempt.mutate({ email, password, code })}>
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
      {fields}
      <Button type="submit" variant="primary" size="lg" className="mt-1" loading={attempt.isPending}>
        {submitLabel}
      </Button>
    </Form>
  );
}
