import { useState } from 'react';
import { keep } from '../../auth/browser-storage.ts';
import { useAccount } from '../../auth/session.ts';
import { editKey } from '../kept-chat.ts';

/** The new text of a turn's message while it is being edited, which outlasts a reload. */
export function useEdit(conversation: string, turn: string): [string | undefined, (text: string | undefined) => void] {
  const key = editKey(useAccount().id, conversation, turn);
  const [text, setText] = useState(() => sessionStorage.getItem(key) ?? undefined);
  function change(changed: string | undefined): void {
    setText(changed);
    if (changed === undefined) sessionStorage.removeItem(key);
    else keep(sessionStorage, key, changed);
  }
  return [text, change];
}
