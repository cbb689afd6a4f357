import type { ReactNode } from 'react';
import type { Option } from './option.ts';

/** An option's icon, label and hint on one line. */
export function OptionLabel({ option: { icon: Icon, label, hint } }: { option: Option<string> }): ReactNode {
  return (
    <span className="flex min-w-0 items-center gap-1.5">
      {Icon && <Icon />}
      <span className="truncate">{label}</span>
      {hint !== undefined && <span className="truncate font-normal text-text-3">{hint}</span>}
    </span>
  );
}
