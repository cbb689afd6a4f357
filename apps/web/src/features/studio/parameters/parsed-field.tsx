import { type ChangeEvent, type ReactNode, useState } from 'react';
import { Field } from '../../../ui/field.tsx';
import { Input } from '../../../ui/input.tsx';
import { Textarea } from '../../../ui/textarea.tsx';

interface ParsedFieldProps {
  label: string;
  hint?: string;
  initial: string;
  /** Makes it a box of several lines. */
  rows?: number;
  /** Throws to refuse the text. */
  onText: (text: string) => void;
}

/** A field that keeps its text as typed. While that is refused, it says why and its form cannot be sent. */
export function ParsedField({ label, hint, initial, rows, onText }: ParsedFieldProps): ReactNode {
  const [text, setText] = useState(initial);
  const [fault, setFault] = useState('');

  function onChange({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>): void {
    let message = '';
    try {
      onText(target.value);
    } catch (error) {
      message = (error as Error).message;
    }
    target.setCustomValidity(message);
    setText(target.value);
    setFault(message);
  }

  return (
    <Field label={label} hint={hint} error={fault}>
      {rows ? (
        <Textarea mono rows={rows} value={text} onChange={onChange} />
      ) : (
        <Input mono value={text} onChange={onChange} />
      )}
    </Field>
  );
}
