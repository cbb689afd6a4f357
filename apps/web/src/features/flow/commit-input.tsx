import { clsx } from 'clsx';
import { type ComponentProps, type KeyboardEvent, type ReactNode, useState } from 'react';
import { useFieldControl } from '../../ui/field.tsx';
import { toast } from '../../ui/toast.tsx';
import { useTyping } from './typing.ts';

interface CommitInputProps extends Omit<ComponentProps<'input'>, 'value'> {
  value: string;
  onCommit: (text: string) => void;
  /** Why a text cannot be taken. */
  faultOf?: (text: string) => string | undefined;
  /** Looks like a heading until it is pointed at. */
  plain?: boolean;
  /** It was just added under a stand-in name, so it takes the caret, ready to be typed over. */
  isNew?: boolean;
}

/** A name that takes effect on Enter or on leaving, because its halfway states would do harm. Escape gives up. */
export function CommitInput({
  value,
  onCommit,
  faultOf,
  plain,
  isNew,
  className,
  ...props
}: CommitInputProps): ReactNode {
  const field = useFieldControl(props['aria-label']);
  const [typed, setTyped] = useState<string>();
  const text = typed?.trim() ?? value;
  const fault = text === value ? undefined : faultOf?.(text);

  function commit(): void {
    if (fault) toast(fault, { tone: 'failed' });
    else if (text !== value) onCommit(text);
    setTyped(undefined);
  }

  useTyping(text !== value, () => {
    if (!fault) commit();
    return !fault;
  });

  function handleKey({ key, nativeEvent }: KeyboardEvent): void {
    if (key === 'Enter' && !nativeEvent.isComposing) commit();
    if (key === 'Escape') setTyped(undefined);
  }

  return (
    <input
      {...field}
      {...props}
      // biome-ignore lint/a11y/noAutofocus: it appears because its Add button was pressed
      autoFocus={isNew}
      onFocus={({ target }) => isNew && target.select()}
      value={typed ?? value}
      spellCheck={false}
      aria-invalid={fault ? true : undefined}
      title={fault}
      onChange={(event) => setTyped(event.target.value)}
      onBlur={commit}
      onKeyDown={handleKey}
      className={clsx(
        plain
          ? 'field-sizing-content max-w-full min-w-8 truncate rounded-chip px-1 -outline-offset-2 placeholder:text-text hover:bg-surface-hover focus:placeholder:text-text-3'
          : 'control font-mono text-sm',
        className,
      )}
    />
  );
}
