import type { ReactNode } from 'react';
import type { Needing } from './needs.tsx';

/** What a Switch and a Checkbox take. */
export interface ToggleProps<State = boolean> extends Needing {
  checked: State;
  onChange: (checked: boolean) => void;
  label?: string;
  'aria-label'?: string;
  disabled?: boolean;
}

/** Puts a clickable label, if there is one, after a toggle. */
export function ToggleLabel({ label, children }: { label?: string; children: ReactNode }): ReactNode {
  if (!label) return children;
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the child is the control
    <label className="flex w-fit cursor-pointer items-center gap-2">
      {children}
      {label}
    </label>
  );
}
