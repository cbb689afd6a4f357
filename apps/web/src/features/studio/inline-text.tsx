import { clsx } from 'clsx';
import { type ComponentProps, type KeyboardEvent, type ReactNode, useState } from 'react';
import { toastFailure } from '../../ui/toast.tsx';
import { useTyping } from '../flow/typing.ts';

interface InlineTextProps extends Omit<ComponentProps<'textarea'>, 'value'> {
  value: string;
  /** Throws to refuse the text, which then stays to be corrected. */
  onCommit: (text: string) => void;
  mono?: boolean;
  /** Shows all its lines at rest too. */
  prose?: boolean;
}

/** Text that is edited where it stands. Enter or leaving saves, Shift+Enter breaks a line, and Escape gives up. */
export function InlineText({ value, onCommit, mono, prose, className, ...props }: InlineTextProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  const [fault, setFault] = useState<string>();

  function type(text: string | undefined): void {
    setTyped(text);
    setFault(undefined);
  }

  function commit(): boolean {
    try {
      if (typed !== undefined && typed !== value) onCommit(typed);
      type(undefined);
      return true;
    } catch (error) {
      if (!fault) toastFailure(error as Error);
      setFault((error as Error).message);
      return false;
    }
  }

  useTyping(typed !== undefined && typed !== value, commit);

  function handleKey(event: KeyboardEvent): void {
    if (event.key === 'Escape') type(undefined);
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    commit();
  }

  return (
    <textarea
      {...props}
      rows={1}
      spellCheck={!mono}
      value={typed ?? value}
      title={fault ?? (prose ? undefined : value)}
      aria-invalid={fault ? true : undefined}
      onChange={(event) => type(event.target.value)}
      onBlur={commit}
      onKeyDown={handleKey}
      className={clsx(
        'control block max-h-40 min-h-6.5 resize-none py-0.5 text-sm/5 not-focus:bg-transparent not-focus:text-text-2 focus:field-sizing-content',
        !fault && 'not-focus:not-hover:border-transparent',
        prose ? 'field-sizing-content' : 'not-focus:truncate',
        mono && 'font-mono',
        className,
      )}
    />
  );
}
