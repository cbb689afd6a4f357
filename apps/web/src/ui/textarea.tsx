import { clsx } from 'clsx';
import type { ComponentProps, ReactNode } from 'react';
import { useFieldControl } from './field.tsx';

/** Text that grows with its content, from `rows` lines up. */
export function Textarea({
  mono,
  rows = 3,
  className,
  style,
  ...props
}: ComponentProps<'textarea'> & { mono?: boolean }): ReactNode {
  const field = useFieldControl(props['aria-label']);
  return (
    <textarea
      rows={rows}
      spellCheck={mono ? false : undefined}
      style={{ minHeight: `calc(${rows}lh + 10px)`, ...style }}
      className={clsx('control block field-sizing-content max-h-[60vh] py-1', mono && 'font-mono text-sm', className)}
      {...field}
      {...props}
    />
  );
}
