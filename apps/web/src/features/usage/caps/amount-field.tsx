import type { ReactNode } from 'react';
import { Field } from '../../../ui/field.tsx';
import { Input } from '../../../ui/input.tsx';
import { wholeNumberIn } from '../budgets/typed-budget.ts';

interface AmountFieldProps {
  label: string;
  hint?: string;
  /** What an empty field means. Without it, an amount is required. */
  placeholder?: string;
  value: string;
  onText: (text: string) => void;
}

export function isMistyped(text: string): boolean {
  return text.trim() !== '' && wholeNumberIn(text) === undefined;
}

/** A number of credits or tokens, typed with or without commas. */
export function AmountField({ label, hint, ...input }: AmountFieldProps): ReactNode {
  return (
    <Field label={label} hint={hint} error={isMistyped(input.value) && 'Give a whole number, such as 2000.'}>
      <Input required={!input.placeholder} inputMode="numeric" className="tabular-nums" {...input} />
    </Field>
  );
}
