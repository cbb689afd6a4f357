import type { KeyboardEvent, ReactNode } from 'react';
import { Button } from '../../../ui/button.tsx';
import { Textarea } from '../../../ui/textarea.tsx';
import { isSendKey } from '../composer/composer.tsx';

interface MessageEditorProps {
  text: string;
  /** What sending takes away. */
  warning: string;
  canSend: boolean;
  onChange: (text: string) => void;
  onSend: () => void;
  onCancel: () => void;
}

/** Stands in place of a message while it is edited. */
export function MessageEditor({ text, warning, canSend, onChange, onSend, onCancel }: MessageEditorProps): ReactNode {
  const isReady = canSend && text.trim() !== '';

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape' && !event.nativeEvent.isComposing) onCancel();
    if (!isSendKey(event)) return;
    event.preventDefault();
    if (isReady) onSend();
  }

  return (
    <div className="grid grid-cols-1 gap-2">
      <Textarea
        autoFocus
        aria-label="Edited text"
        rows={2}
        value={text}
        onFocus={({ target }) => target.setSelectionRange(text.length, text.length)}
        onText={onChange}
        onKeyDown={onKeyDown}
      />
      <div className="flex flex-wrap items-center justify-end gap-2">
        <p className="min-w-40 flex-1 text-sm text-text-3">{warning}</p>
        <Button onClick={onCancel}>Cancel</Button>
        <Button variant="primary" disabled={!isReady} onClick={onSend}>
          Send again
        </Button>
      </div>
    </div>
  );
}
