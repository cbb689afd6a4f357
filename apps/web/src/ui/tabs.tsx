import { clsx } from 'clsx';
import { Tabs as Radix } from 'radix-ui';
import type { ReactNode } from 'react';
import { type ChoiceProps, listOptions } from './option.ts';
import { OptionLabel } from './option-label.tsx';

/** Underlined tabs above a scrolling panel. The children are the chosen tab's content. */
export function Tabs<Value extends string>({
  value,
  onChange,
  options,
  className,
  children,
  'aria-label': label,
}: ChoiceProps<Value> & { children: ReactNode }): ReactNode {
  return (
    <Radix.Root
      value={value}
      onValueChange={(next) => onChange(next as Value)}
      className={clsx('flex min-h-0 flex-col', className)}
    >
      <Radix.List
        aria-label={label}
        className="flex shrink-0 flex-wrap gap-x-5 border-b px-4 *:h-8 max-sm:gap-x-2.5 max-sm:px-3"
      >
        {listOptions(options).map((option) => (
          <Radix.Trigger key={option.value} value={option.value} disabled={option.disabled} className="tab">
            <OptionLabel option={option} />
          </Radix.Trigger>
        ))}
      </Radix.List>
      <Radix.Content value={value ?? ''} className="relative min-h-0 flex-1 overflow-auto -outline-offset-2">
        {children}
      </Radix.Content>
    </Radix.Root>
  );
}
