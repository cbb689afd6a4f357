import { clsx } from 'clsx';
import { Check, ChevronsUpDown } from 'lucide-react';
import { Select as Radix } from 'radix-ui';
import type { ReactNode } from 'react';
import { useRefusal } from '../features/workspaces/use-workspace.ts';
import { useFieldControl } from './field.tsx';
import type { Needing } from './needs.tsx';
import { type ChoiceProps, listOptions } from './option.ts';
import { OptionLabel } from './option-label.tsx';

interface SelectProps<Value extends string> extends ChoiceProps<Value>, Needing {
  placeholder?: string;
  disabled?: boolean;
}

// Radix keeps the empty string for "nothing chosen"; the prefix lets an option use it.
const encode = (value: string): string => `=${value}`;

/** Picks one option from a list. */
export function Select<Value extends string>({
  value,
  onChange,
  options,
  placeholder = 'Choose…',
  disabled,
  needs,
  className,
  'aria-label': label,
}: SelectProps<Value>): ReactNode {
  const refusal = useRefusal(needs);
  const field = useFieldControl(label);
  const chosen = listOptions(options).find((option) => option.value === value);
  return (
    <Radix.Root
      value={chosen ? encode(chosen.value) : ''}
      onValueChange={(next) => next && onChange(next.slice(1) as Value)}
      disabled={disabled || refusal !== undefined}
    >
      <Radix.Trigger
        className={clsx('control flex items-center justify-between gap-2 text-left', className)}
        title={refusal}
        {...field}
      >
        {chosen ? (
          <OptionLabel option={chosen} />
        ) : (
          <span className="truncate text-text-3">{value || placeholder}</span>
        )}
        <ChevronsUpDown className="size-3 text-text-3" />
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          position="popper"
          sideOffset={4}
          className="floating max-h-[min(20rem,var(--radix-select-content-available-height))] max-w-lg min-w-(--radix-select-trigger-width)"
        >
          <Radix.Viewport className="p-1">
            {listOptions(options).map((option) => (
              <Radix.Item
                key={option.value}
                value={encode(option.value)}
                disabled={option.disabled}
                className="menu-item justify-between"
              >
                <Radix.ItemText>
                  <OptionLabel option={option} />
                </Radix.ItemText>
                <Radix.ItemIndicator>
                  <Check />
                </Radix.ItemIndicator>
              </Radix.Item>
            ))}
          </Radix.Viewport>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
