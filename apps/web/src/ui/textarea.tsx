import { clsx } from 'clsx';
import type { ComponentProps, ReactNode } from 'react';
import { useFieldControl } from './field.tsx';

interface TextareaProps extends ComponentProps<'textarea'> {
  mono?: boolean;
  /** `onChange`, for whoever needs only the text. */
  onText?: (text: string) => void;
}

/** Text that grows with its content, from `rows` lines up. */
export function Textarea({ mono, rows = 3, onText, className, ...props }: TextareaProps): ReactNode {
  const field = useFieldControl(props['aria-label']);
  return (
    <textarea
      rows={rows}
      spellCheck={mono ? false : undefined}
      style={{ minHeight: `calc(${rows}lh + 10px)` }}
      className={clsx('control block field-sizing-content max-h-[60vh] py-1', mono && 'font-mono text-sm', className)}
      onChange={onText && (({ target }) => onText(target.value))}
      {...field}
      {...props}
    />
  );
}
