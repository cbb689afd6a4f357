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
  options: readonly Option<Value>[];
  'aria-label'?: string;
  className?: string;
}
