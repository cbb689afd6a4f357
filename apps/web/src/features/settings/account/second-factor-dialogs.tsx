import type { Parsed } from '@bridle/api';
import { type ReactNode, useState } from 'react';
import { renderSVG } from 'uqr';
import { api } from '../../../api.ts';
import { Button } from '../../../ui/button.tsx';
import { CodeBlock } from '../../../ui/code-block.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Field } from '../../../ui/field.tsx';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { Input } from '../../../ui/input.tsx';

export type NewSecret = Parsed<'POST /api/auth/second-factor', 'response'>;

interface StepProps<Value> {
  /** Takes what the step gave, and shows what comes next. */
  onDone: (value: Value) => Promise<unknown>;
  onClose: () => void;
}

/** Asks for the password again. */
export function PasswordDialog({
  onDone,
  ...dialog
}: StepProps<string> & { title: string; description: string; submitLabel: string }): ReactNode {
  const [password, setPassword] = useState('');
  return (
    <FormDialog size="sm" onSubmit={() => onDone(password).then(() => false)} {...dialog}>
      <Field label="Password">
        <Input required type="password" autoComplete="current-password" value={password} onText={setPassword} />
      </Field>
    </FormDialog>
  );
}

/** Shows the secret, and turns the second factor on with its first code. */
export function ScanDialog({ secret, uri, onDone, onClose }: NewSecret & StepProps<string[]>): ReactNode {
  const [code, setCode] = useState('');

  async function confirm(): Promise<false> {
    const { recoveryCodes } = await api.call('POST /api/auth/second-factor/confirm', { body: { code } });
    await onDone(recoveryCodes);
    return false;
  }

  return (
    <FormDialog
      isLong
      size="sm"
      title="Scan this with your app"
      description="Any authenticator app will do. You can also type the key into it."
      submitLabel="Turn on"
      onSubmit={confirm}
      onClose={onClose}
    >
      <img
        alt="QR code of the key"
        className="size-48 justify-self-center rounded-control"
        src={`data:image/svg+xml,${encodeURIComponent(renderSVG(uri, { border: 4 }))}`}
      />
      <CodeBlock code={secret} copyLabel="Copy the key" />
      <Field label="Code" hint="The six digits that the app shows now.">
        <Input mono required autoFocus inputMode="numeric" autoComplete="one-time-code" value={code} onText={setCode} />
      </Field>
    </FormDialog>
  );
}

export function RecoveryCodesDialog({ codes, onClose }: { codes: string[]; onClose: () => void }): ReactNode {
  return (
    <Dialog
      size="sm"
      title="Keep your recovery codes"
      description="Each signs you in once without the app. They are not shown again, so store them somewhere safe."
      onOpenChange={onClose}
      footer={
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      }
    >
      <CodeBlock code={codes.join('\n')} copyLabel="Copy the codes" />
    </Dialog>
  );
}
