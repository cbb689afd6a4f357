import type { FileValue } from '@bridle/flow';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { Button } from '../../../ui/button.tsx';
import { FileField } from '../../../ui/file-field.tsx';
import { Form } from '../../../ui/form.tsx';
import { Textarea } from '../../../ui/textarea.tsx';
import { isSendKey } from '../composer/composer.tsx';
import { isBlank, type Message } from './turn.ts';

interface MessageEditorProps {
  text: string;
  attached: FileValue[];
  /** What sending takes away. */
  warning: string;
  canSend: boolean;
  onChange: (text: string) => void;
  onSend: (message: Message) => void;
  onCancel: () => void;
}

/** Stands in place of a message while it is edited. */
export function MessageEditor(props: MessageEditorProps): ReactNode {
  const { text, attached, warning, canSend, onChange, onSend, onCancel } = props;
  const [attachments, setAttachments] = useState(attached);
  const isReady = canSend && !isBlank({ text, attachments });

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    if (event.key === 'Escape' && !event.nativeEvent.isComposing) onCancel();
    if (!isSendKey(event)) return;
    event.preventDefault();
    if (isReady) event.currentTarget.form?.requestSubmit();
  }

  return (
    <Form className="grid grid-cols-1 gap-2" onSubmit={() => onSend({ text, attachments })}>
      <Textarea
        autoFocus
        aria-label="Edited text"
        rows={2}
        value={text}
        onFocus={({ target }) => target.setSelectionRange(text.length, text.length)}
        onText={onChange}
        onKeyDown={onKeyDown}
      />
      <FileField multiple aria-label="Attachments" value={attachments} onChange={setAttachments} />
      <div className="flex flex-wrap items-center justify-end gap-2">
        <p className="min-w-40 flex-1 text-sm text-text-3">{warning}</p>
        <Button onClick={onCancel}>Cancel</Button>
        <Button variant="primary" disabled={!isReady} type="submit">
          Send again
        </Button>
      </div>
    </Form>
  );
}
