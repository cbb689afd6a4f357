import { useEffect, useEffectEvent } from 'react';
import type { Draft } from '../../flow/draft/draft.ts';
import { useDraft } from '../../flow/draft/draft-context.tsx';
import { removeParts } from '../../flow/draft/edits.ts';

/** Deletes the selected nodes and edges. */
export function deleteSelection(draft: Draft): void {
  draft.edit((flow) => removeParts(flow, draft.store.getState().selection));
  draft.select();
}

/** The canvas's keys. They rest while the user types, or is in a dialog or a menu. */
export function useShortcuts(openPalette: () => void): void {
  const draft = useDraft();
  const handleKey = useEffectEvent((event: KeyboardEvent): void => {
    const target = event.target as Element;
    if (
      event.altKey ||
      target.closest('input, textarea, [role=dialog], [role=alertdialog], [role=menu], [role=listbox], [role=combobox]')
    )
      return;
    const remove = target.closest('aside') ? undefined : (): void => deleteSelection(draft);
    const actions: Record<string, (() => void) | undefined> =
      event.metaKey || event.ctrlKey
        ? {
            z: () => draft.travel(event.shiftKey ? 'redo' : 'undo'),
            y: () => draft.travel('redo'),
            s: () => void draft.autosave.flush(),
          }
        : { a: openPalette, delete: remove, backspace: remove, escape: () => draft.select() };
    const action = actions[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    window.addEventListener('keydown', handleKey);
    return () => window.removeEventListener('keydown', handleKey);
  }, []);
}
