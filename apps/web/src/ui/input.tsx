import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { useFieldControl } from './field.tsx';

interface InputProps extends ComponentProps<'input'> {
  mono?: boolean;
  icon?: LucideIcon;
}

/** One line of text. With an icon, `className` goes to the box around both. */
export function Input({ mono, icon: Icon, className, ...props }: InputProps): ReactNode {
  const field = useFieldControl(props['aria-label']);
  const input = (
    <input
      // The browser would offer what one account typed to the next.
      autoComplete="off"
      spellCheck={mono ? false : undefined}
      className={clsx('control', mono && 'font-mono text-sm', Icon ? 'pl-7' : className)}
      {...field}
      {...props}
    />
  );
  if (!Icon) return input;
  return (
    <div className={clsx('relative flex items-center', className)}>
      <Icon className="pointer-events-none absolute left-2 text-text-3" />
      {input}
    </div>
  );
}
