import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../../../api.ts';
import { Button } from '../../../ui/button.tsx';
import { Field } from '../../../ui/field.tsx';
import { Form } from '../../../ui/form.tsx';
import { Input } from '../../../ui/input.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { useFields } from '../../../ui/use-fields.ts';

const blank = { currentPassword: '', newPassword: '', repeated: '' };

/** Changes the signed-in person's password. */
export function PasswordForm(): ReactNode {
  const { values, change, bind } = useFields(blank);
  const save = useMutation({
    gcTime: 0,
    async mutationFn() {
      const { repeated, ...body } = values;
      if (repeated !== body.newPassword) throw new Error('The two new passwords differ.');
      await api.call('POST /api/auth/change-password', { body });
    },
    onSuccess: () => change(blank),
  });
  return (
    <Form className="grid max-w-sm gap-3" onSubmit={() => save.mutate()}>
      <Field label="Current password">
        <Input required type="password" autoComplete="current-password" {...bind('currentPassword')} />
      </Field>
      <Field label="New password" hint="At least 8 characters.">
        <Input required type="password" minLength={8} autoComplete="new-password" {...bind('newPassword')} />
      </Field>
      <Field label="Repeat the new password">
        <Input required type="password" autoComplete="new-password" {...bind('repeated')} />
      </Field>
      {save.error && <Notice tone="failed">{save.error.message}</Notice>}
      {save.isSuccess && (
        <Notice tone="succeeded">Your password is changed, and your other sessions have ended.</Notice>
      )}
      <Button type="submit" className="justify-self-start" loading={save.isPending}>
        Change password
      </Button>
    </Form>
  );
}
