import { useEffect, useEffectEvent } from 'react';
import { create } from 'zustand';

/** Only the field that has the caret holds text that has not taken effect. */
const usePending = create<{ commit?: () => boolean }>(() => ({}));

/** Makes it known while a field holds such text. `commit` says whether the text could be taken. */
export function useTyping(isTyping: boolean, commit: () => boolean): void {
  const commitLatest = useEffectEvent(commit);
  useEffect(() => {
    if (!isTyping) return;
    usePending.setState({ commit: () => commitLatest() });
    return () => usePending.setState({ commit: undefined });
  }, [isTyping]);
}

/** Whether a name is being typed that has not taken effect. */
export function useIsTyping(): boolean {
  return usePending(({ commit }) => commit !== undefined);
}

/** Lets what is being typed take effect, before the page is left. False if it has a fault, and would be lost. */
export function commitTyping(): boolean {
  return usePending.getState().commit?.() ?? true;
}
