import { useEffect, useState } from 'react';
import { keep } from '../../auth/browser-storage.ts';
import { useAccount } from '../../auth/session.ts';
import { unsentKey } from '../kept-chat.ts';

interface Unsent {
  text: string;
  setText(text: string): void;
  /** Empties the box and hands its text over. A text that is not taken comes back. */
  send(onSend: (text: string) => Promise<boolean>): Promise<void>;
}

const joined = (...texts: string[]): string => texts.filter(Boolean).join('\n');

/** The text of a message box, which the browser keeps until the server has taken it. */
export function useUnsent(place: string): Unsent {
  const key = unsentKey(useAccount().id, place);
  const [text, setText] = useState(() => localStorage.getItem(key) ?? '');
  const [sending, setSending] = useState('');
  const unsent = joined(sending, text);

  useEffect(() => {
    if (unsent.trim()) keep(localStorage, key, unsent);
    else localStorage.removeItem(key);
  }, [key, unsent]);

  // A new conversation gets its id while its first message is under way, and the text moves with it.
  const [firstKey] = useState(key);
  useEffect(() => {
    if (key !== firstKey) localStorage.removeItem(firstKey);
  }, [key, firstKey]);

  async function send(onSend: (text: string) => Promise<boolean>): Promise<void> {
    setSending(text);
    setText('');
    const isTaken = await onSend(text);
    setSending('');
    if (!isTaken) setText((since) => joined(text, since));
    // The box may be gone by now, and its effects with it.
    else if (localStorage.getItem(key) === text) localStorage.removeItem(key);
  }

  return { text, setText, send };
}
