import { useEffect, useEffectEvent } from 'react';
import { create } from 'zustand';

/** The field that has the caret may hold text that has not taken effect, and so may one whose text was refused. */
const usePending = create<{ commits: (() => boolean)[] }>(() => ({ commits: [] }));

/** Makes it known while a field holds such text. `commit` says whether the text could be taken. */
export function useTyping(isTyping: boolean, commit: () => boolean): void {
  const commitLatest = useEffectEvent(commit);
  useEffect(() => {
    if (!isTyping) return;
    const own = (): boolean => commitLatest();
    usePending.setState(({ commits }) => ({ commits: [...commits, own] }));
    return () => usePending.setState(({ commits }) => ({ commits: commits.filter((other) => other !== own) }));
  }, [isTyping]);
}

/** Whether a name is being typed that has not taken effect. */
export function useIsTyping(): boolean {
  return usePending(({ commits }) => commits.length > 0);
}

/** Lets what is being typed take effect, before the page is left. False if it has a fault, and would be lost. */
export function commitTyping(): boolean {
  return usePending
    .getState()
    .commits.map((commit) => commit())
    .every(Boolean);
}
