import type { ReactNode } from 'react';
import { Field } from '../../../ui/field.tsx';
import { TagInput } from '../../../ui/tag-input.tsx';

interface OriginsFieldProps {
  /** What is sent, as the hint's subject. */
  subject?: string;
  value: string[];
  onChange: (origins: string[]) => void;
}

/** Where a secret may be sent. */
export function OriginsField({ subject = 'It', ...props }: OriginsFieldProps): ReactNode {
  return (
    <Field label="Origins" hint={`${subject} is sent to these and nowhere else, redirects included.`}>
      <TagInput placeholder="https://api.example.com" {...props} />
    </Field>
  );
}
