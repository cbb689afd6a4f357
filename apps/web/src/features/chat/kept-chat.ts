import type { Step } from '@bridle/flow';
import { storagePrefix } from '../../workspace-address.ts';
import { keep } from '../auth/browser-storage.ts';

/** By turn, the model steps whose stream broke. A server that was killed has no record of their text. */
export type CutSteps = Record<string, Step[]>;

const cutKey = (account: string, conversation: string): string => `bridle:cut-text:${account}:${conversation}`;

/** Where the browser keeps a message that was not sent. `place` tells one message box from another. */
export function unsentKey(account: string, place: string): string {
  return `${storagePrefix('unsaved-message')}:${account}:${place}`;
}

/** Where this tab keeps the files of a message that was not sent. */
export function attachmentsKey(account: string, place: string): string {
  return `${storagePrefix('attachments')}:${account}:${place}`;
}

/** Where this tab keeps the new text of a message that is being edited. */
export function editKey(account: string, conversation: string, turn: string): string {
  return `bridle:edited-message:${account}:${conversation}:${turn}`;
}

/** What this tab keeps of a conversation's broken streams. */
export function keptCutSteps(account: string, conversation: string): CutSteps {
  return JSON.parse(sessionStorage.getItem(cutKey(account, conversation)) ?? '{}');
}

export function keepCutSteps(account: string, conversation: string, cut: CutSteps): void {
  keep(sessionStorage, cutKey(account, conversation), JSON.stringify(cut));
}

/** Drops what the browser keeps of a conversation. */
export function forgetChat(account: string, conversation: string): void {
  localStorage.removeItem(unsentKey(account, conversation));
  for (const key of Object.keys(sessionStorage)) if (key.includes(conversation)) sessionStorage.removeItem(key);
}
