import { ApiError } from '@bridle/sdk';
import { type ReactNode, useState } from 'react';
import { Field } from '../../ui/field.tsx';
import { Input } from '../../ui/input.tsx';
import { Notice } from '../../ui/notice.tsx';

interface CodeStep {
  /** To be sent with the form. */
  code: string | undefined;
  /** The code's field, once the server has asked for one, and any other refusal. */
  fields: ReactNode;
}

/** The second factor's part of a form that ends in a session. `error` is why the form was last refused. */
export function useCodeStep(error: Error | null, isAsked = false): CodeStep {
  const [code, setCode] = useState(isAsked ? '' : undefined);
  const asks = error instanceof ApiError && error.code === 'code_required';
  if (asks && code === undefined) setCode('');
  const fields = (
    <>
      {code !== undefined && (
        <Field label="Code" hint="From your authenticator app, or a recovery code.">
          <Input
            mono
            required
            autoFocus
            autoCapitalize="none"
            autoComplete="one-time-code"
            value={code}
            onText={setCode}
          />
        </Field>
      )}
      {error && !asks && <Notice tone="failed">{error.message}</Notice>}
    </>
  );
  return { code, fields };
}
