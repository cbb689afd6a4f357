import { clsx } from 'clsx';
import { type LucideIcon, Search } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { useFieldControl } from './field.tsx';

interface InputProps extends ComponentProps<'input'> {
  mono?: boolean;
  icon?: LucideIcon;
  /** `onChange`, for whoever needs only the text. */
  onText?: (text: string) => void;
}

/** One line of text. With an icon, `className` goes to the box around both. */
export function Input({ mono, icon: Icon, onText, className, ...props }: InputProps): ReactNode {
  const field = useFieldControl(props['aria-label']);
  const input = (
    <input
      // The browser would offer what one account typed to the next.
      autoComplete="off"
      spellCheck={mono ? false : undefined}
      className={clsx('control', mono && 'font-mono text-sm', Icon ? 'pl-7' : className)}
      onChange={onText && (({ target }) => onText(target.value))}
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

/** A search box. Its label is its placeholder too, unless it has another. */
export function SearchInput({ label, ...props }: InputProps & { label: string }): ReactNode {
  return <Input icon={Search} aria-label={label} placeholder={label} {...props} />;
}

/** A credential on its way to be stored, which the browser must not fill with the account's password. */
export function SecretInput(props: InputProps): ReactNode {
  return <Input mono type="password" autoComplete="new-password" {...props} />;
}
