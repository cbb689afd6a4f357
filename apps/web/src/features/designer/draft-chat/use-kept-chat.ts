import { useLayoutEffect } from 'react';
import { keep } from '../../auth/browser-storage.ts';
import { useAccount } from '../../auth/session.ts';
import type { DraftState } from '../../flow/draft/draft.ts';
import { useDraft, useDraftState } from '../../flow/draft/draft-context.tsx';

type Chat = DraftState['chat'];

/** The chat with the draft, which this tab keeps across a reload. */
export function useKeptChat(): [Chat, (chat: Chat) => void] {
  const { flowId, store } = useDraft();
  const key = `bridle:draft-chat:${useAccount().id}:${flowId}`;
  useLayoutEffect(() => {
    const kept = sessionStorage.getItem(key);
    if (kept && !store.getState().chat) store.setState({ chat: JSON.parse(kept) });
  }, [key, store]);

  function setChat(chat: Chat): void {
    store.setState({ chat, runId: chat?.turns.at(-1)?.id });
    if (chat) keep(sessionStorage, key, JSON.stringify(chat));
    else sessionStorage.removeItem(key);
  }
  return [useDraftState((state) => state.chat), setChat];
}
