import { type ComponentProps, type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import type { Completion, Insertion } from './completion.ts';
import { FieldLine } from './reference-list.tsx';

interface CompletionMenu {
  /** Opens it on these, or closes it if there are none. */
  offer(completions: Completion[]): void;
  /** For the text area. */
  props: ComponentProps<'textarea'>;
  list: ReactNode;
}

/** A list under a text area, which keeps the focus: arrows choose, Enter or Tab takes, Escape closes. */
export function useCompletionMenu(onTake: (insertion: Insertion) => void): CompletionMenu {
  const id = useId();
  const [{ completions, active }, setState] = useState({ completions: [] as Completion[], active: 0 });
  const chosen = completions[active];
  const offer = (next: Completion[]): void => setState({ completions: next, active: 0 });
  const close = (): void => chosen && offer([]);

  function take({ insertion }: Completion): void {
    close();
    onTake(insertion);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!chosen || event.nativeEvent.isComposing) return;
    const move = { ArrowDown: 1, ArrowUp: completions.length - 1 }[event.key];
    if (move !== undefined) {
      const next = (active + move) % completions.length;
      setState({ completions, active: next });
      document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: 'nearest' });
    } else if (event.key === 'Enter' || (event.key === 'Tab' && !event.shiftKey)) take(chosen);
    else {
      // Any other key may move the caret or change the text, and typing opens it anew.
      if (event.key !== 'Shift') close();
      if (event.key !== 'Escape') return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  const list = chosen && (
    <div
      id={id}
      role="listbox"
      aria-label="Completions"
      tabIndex={-1}
      onMouseDown={(event) => event.preventDefault()}
      className="floating absolute inset-x-0 top-full z-10 mt-1 max-h-48 overflow-auto p-1"
    >
      {completions.map((completion, index) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents: the text area handles the keys
        <div
          key={completion.name}
          id={`${id}-${index}`}
          role="option"
          tabIndex={-1}
          aria-selected={index === active}
          onClick={() => take(completion)}
          className="menu-item hover:bg-surface-hover aria-selected:bg-surface-hover"
        >
          <FieldLine name={completion.name} glimpse={completion.glimpse} />
        </div>
      ))}
    </div>
  );
  return {
    offer,
    list,
    props: {
      'aria-autocomplete': 'list',
      'aria-controls': chosen && id,
      'aria-activedescendant': chosen && `${id}-${active}`,
      onKeyDown,
      onBlur: close,
      onMouseDown: close,
    },
  };
}
