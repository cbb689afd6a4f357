import { ArrowUp, Square } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { Button } from '../../../ui/button.tsx';
import { useUnsent } from './use-unsent.ts';

interface ComposerProps {
  /** Names this box, so that it gets its own unsent text back. */
  place: string;
  placeholder: string;
  canSend: boolean;
  /** Resolves with whether the message was taken. One that was not comes back into the box. */
  onSend: (text: string) => Promise<boolean>;
  /** While it is given, Stop stands in place of Send. */
  onStop?: () => void;
  /** The controls beside the button. */
  children?: ReactNode;
}

/** Enter sends a message, and Shift with Enter begins a line. */
export function isSendKey({ key, shiftKey, nativeEvent }: KeyboardEvent): boolean {
  return key === 'Enter' && !shiftKey && !nativeEvent.isComposing;
}

/** The box that a message is written in. */
export function Composer({ place, placeholder, canSend, onSend, onStop, children }: ComposerProps): ReactNode {
  const { text, setText, send } = useUnsent(place);
  const isReady = canSend && text.trim() !== '';

  function onKeyDown(event: KeyboardEvent): void {
    if (!isSendKey(event)) return;
    event.preventDefault();
    if (isReady) void send(onSend);
  }

  return (
    <div className="rounded-card border border-border-strong bg-surface-raised shadow-node has-[textarea:focus]:border-accent">
      <textarea
        // biome-ignore lint/a11y/noAutofocus: writing is what a conversation is opened for.
        autoFocus
        aria-label="Message"
        placeholder={placeholder}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={onKeyDown}
        className="block field-sizing-content max-h-[40vh] min-h-14 w-full resize-none px-3 pt-2.5 outline-none"
      />
      <div className="flex items-center gap-1 p-1.5">
        <div className="flex min-w-0 flex-1 items-center gap-1">{children}</div>
        {onStop ? (
          <Button key="stop" icon={Square} onClick={onStop}>
            Stop
          </Button>
        ) : (
          <Button key="send" variant="primary" icon={ArrowUp} disabled={!isReady} onClick={() => send(onSend)}>
            Send
          </Button>
        )}
      </div>
    </div>
  );
}
