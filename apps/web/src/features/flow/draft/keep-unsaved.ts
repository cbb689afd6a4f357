import type { Draft } from './draft.ts';
import { keepDraft } from './kept-drafts.ts';

// Writing at every edit would slow a drag down.
const KEEP_MILLISECONDS = 300;

/** Holds a copy of a draft in the browser for as long as the server lacks an edit. Returns the way to stop. */
export function keepUnsaved(draft: Draft, key: string, onNoRoom: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;

  function keep(): void {
    clearTimeout(timer);
    timer = undefined;
    const { flow, save } = draft.store.getState();
    if (save.status === 'saved') localStorage.removeItem(key);
    else if (!keepDraft(key, draft, flow) && save.status !== 'saving') onNoRoom();
  }

  const unsubscribe = draft.store.subscribe(({ flow, save }, before) => {
    if (save.status !== before.save.status && save.status !== 'saving') keep();
    else if (flow !== before.flow) timer ??= setTimeout(keep, KEEP_MILLISECONDS);
  });
  addEventListener('pagehide', keep);
  return () => {
    unsubscribe();
    removeEventListener('pagehide', keep);
    keep();
  };
}
