import { Check, Minus } from 'lucide-react';
import { Checkbox as Radix } from 'radix-ui';
import type { ReactNode } from 'react';
import { useRefusal } from '../features/workspaces/use-workspace.ts';
import { useFieldControl } from './field.tsx';
import { ToggleLabel, type ToggleProps } from './toggle-label.tsx';

/** A box that is ticked, clear or partly ticked. */
export function Checkbox({ onChange, label, needs, disabled, ...props }: ToggleProps<Radix.CheckedState>): ReactNode {
  const refusal = useRefusal(needs);
  const field = useFieldControl(props['aria-label'] ?? label);
  const Mark = props.checked === 'indeterminate' ? Minus : Check;
  return (
    <ToggleLabel label={label}>
      <Radix.Root
        onCheckedChange={(next) => onChange(next === true)}
        className="flex size-3.5 shrink-0 items-center justify-center rounded-chip border border-accent bg-accent text-on-accent disabled:opacity-50 data-[state=unchecked]:border-border-control data-[state=unchecked]:bg-surface-raised"
        disabled={disabled || refusal !== undefined}
        title={refusal}
        {...field}
        {...props}
      >
        <Radix.Indicator>
          <Mark className="size-2.5" strokeWidth={3.5} />
        </Radix.Indicator>
      </Radix.Root>
    </ToggleLabel>
  );
}
