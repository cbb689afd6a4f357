import { Switch as Radix } from 'radix-ui';
import type { ReactNode } from 'react';
import { useRefusal } from '../features/workspaces/use-workspace.ts';
import { useFieldControl } from './field.tsx';
import { ToggleLabel, type ToggleProps } from './toggle-label.tsx';

/** Turns a setting on or off. */
export function Switch({ onChange, label, needs, disabled, ...props }: ToggleProps): ReactNode {
  const refusal = useRefusal(needs);
  const field = useFieldControl(props['aria-label'] ?? label);
  return (
    <ToggleLabel label={label}>
      <Radix.Root
        onCheckedChange={onChange}
        className="flex h-4 w-6.5 shrink-0 items-center rounded-pill border border-border-control px-0.5 transition-colors disabled:opacity-50 aria-checked:border-accent aria-checked:bg-accent"
        disabled={disabled || refusal !== undefined}
        title={refusal}
        {...field}
        {...props}
      >
        <Radix.Thumb className="size-2.5 rounded-pill bg-border-control transition-transform data-[state=checked]:translate-x-2.5 data-[state=checked]:bg-on-accent" />
      </Radix.Root>
    </ToggleLabel>
  );
}
