import { clsx } from 'clsx';
import { RadioGroup } from 'radix-ui';
import type { ReactNode } from 'react';
import { useFieldControl } from './field.tsx';
import { type ChoiceProps, listOptions } from './option.ts';
import { OptionLabel } from './option-label.tsx';

/** Picks one of a few options, all in view. */
export function Segmented<Value extends string>({
  value,
  onChange,
  options,
  className,
  'aria-label': label,
}: ChoiceProps<Value>): ReactNode {
  const field = useFieldControl(label);
  return (
    <RadioGroup.Root
      value={value ?? null}
      onValueChange={(next) => onChange(next as Value)}
      className={clsx(
        'inline-flex h-control rounded-control bg-surface-hover p-px max-sm:h-auto max-sm:flex-wrap max-sm:*:min-h-6.5',
        className,
      )}
      {...field}
    >
      {listOptions(options).map((option) => (
        <RadioGroup.Item
          key={option.value}
          value={option.value}
          disabled={option.disabled}
          className="flex min-w-0 flex-auto items-center justify-center rounded-[5px] border border-transparent px-2.5 text-sm font-medium text-text-2 disabled:text-text-3 aria-checked:border-border-strong aria-checked:bg-surface-raised aria-checked:text-text aria-checked:shadow-node"
        >
          <OptionLabel option={option} />
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
