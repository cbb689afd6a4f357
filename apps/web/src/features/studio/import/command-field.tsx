import type { ReactNode } from 'react';
import { Field } from '../../../ui/field.tsx';
import { Textarea } from '../../../ui/textarea.tsx';

const example = `curl 'https://api.example.com/v2/customers/cus_48213/orders/ORD-20417' \\
  -H 'Authorization: Bearer …'`;

/** The box that a cURL command is pasted into. */
export function CommandField({ value, onChange }: { value: string; onChange: (text: string) => void }): ReactNode {
  return (
    <Field label="Command" hint="Nothing is run. Secrets move to the vault, and the pasted text is not kept.">
      <Textarea
        mono
        required
        autoFocus
        autoComplete="off"
        rows={9}
        placeholder={example}
        value={value}
        onText={onChange}
      />
    </Field>
  );
}
