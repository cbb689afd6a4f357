import type { FileValue } from '@bridle/flow';
import { type Dispatch, type SetStateAction, useEffect, useState } from 'react';
import { keep } from '../../auth/browser-storage.ts';
import { useAccount } from '../../auth/session.ts';
import { attachmentsKey, unsentKey } from '../kept-chat.ts';
import type { Message } from '../turn/turn.ts';

interface Unsent {
  text: string;
  setText(text: string): void;
  attachments: FileValue[];
  setAttachments: Dispatch<SetStateAction<FileValue[]>>;
  /** Empties the box and hands its message over. One that is not taken comes back. */
  send(onSend: (message: Message) => Promise<boolean>): Promise<void>;
}

const joined = (...texts: string[]): string => texts.filter(Boolean).join('\n');

/** The text and the files of a message box, which the browser keeps until the server has taken them. */
export function useUnsent(place: string): Unsent {
  const account = useAccount().id;
  const key = unsentKey(account, place);
  const filesKey = attachmentsKey(account, place);
  const [attachments, setAttachments] = useState<FileValue[]>(() =>
    JSON.parse(sessionStorage.getItem(filesKey) ?? '[]'),
  );
  const [text, setText] = useState(() => localStorage.getItem(key) ?? '');
  const [sending, setSending] = useState('');
  const unsent = joined(sending, text);

  useEffect(() => {
    if (unsent.trim()) keep(localStorage, key, unsent);
    else localStorage.removeItem(key);
  }, [key, unsent]);

  useEffect(() => {
    if (attachments.length > 0) keep(sessionStorage, filesKey, JSON.stringify(attachments));
    else sessionStorage.removeItem(filesKey);
  }, [filesKey, attachments]);

  // A new conversation gets its id while its first message is under way, and the text moves with it.
  const [firstKey] = useState(key);
  useEffect(() => {
    if (key !== firstKey) localStorage.removeItem(firstKey);
  }, [key, firstKey]);

  async function send(onSend: (message: Message) => Promise<boolean>): Promise<void> {
    setSending(text);
    setText('');
    setAttachments([]);
    const isTaken = await onSend({ text, attachments });
    setSending('');
    if (!isTaken) setAttachments((since) => [...attachments, ...since]);
    if (!isTaken) setText((since) => joined(text, since));
    // The box may be gone by now, and its effects with it.
    else if (localStorage.getItem(key) === text) localStorage.removeItem(key);
  }

  return { text, setText, attachments, setAttachments, send };
}
