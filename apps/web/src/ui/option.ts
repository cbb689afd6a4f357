import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

/** One choice of a Select, Segmented or Tabs. */
export interface Option<Value extends string> {
  value: Value;
  label: ReactNode;
  /** Dimmed text after the label, such as a count. */
  hint?: ReactNode;
  icon?: LucideIcon;
  disabled?: boolean;
}

/** What every control that picks one option takes. */
export interface ChoiceProps<Value extends string> {
  value: Value | undefined;
  onChange: (value: Value) => void;
  /** A list, in which a bare value is its own label, or just each value's label. */
  options: readonly (Option<Value> | Value)[] | Record<Value, string>;
  'aria-label'?: string;
  className?: string;
}

/** A control's options as a list, however they were given. */
export function listOptions<Value extends string>(options: ChoiceProps<Value>['options']): readonly Option<Value>[] {
  if (Array.isArray(options))
    return options.map((each) => (typeof each === 'string' ? { value: each, label: each } : each));
  return Object.entries(options).map(([value, label]) => ({ value: value as Value, label }));
}
