import { useEffect, useEffectEvent } from 'react';
import { useDraft } from '../../../flow/draft/draft-context.tsx';
import type { CanvasCommands } from './use-commands.ts';

const overlays = '[role=dialog], [role=alertdialog], [role=menu]';
const fields = 'input, textarea, [contenteditable], [role=listbox], [role=combobox]';
const synonyms: Record<string, string> = { DELETE: 'Del', BACKSPACE: 'Del', 'Ctrl Y': 'Ctrl Shift Z' };

/** Whether an event belongs to a field, a dialog or a menu, and so not to the canvas. */
export function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.closest(`${overlays}, ${fields}`) !== null;
}

function keysOf({ key = '', ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const keys = `${ctrlKey || metaKey ? 'Ctrl ' : ''}${shiftKey ? 'Shift ' : ''}${key.toUpperCase()}`;
  return synonyms[keys] ?? keys;
}

/** The canvas's keys. They rest while the user types, but for the one that opens the search. */
export function useShortcuts(commands: CanvasCommands, openSearch: () => void): void {
  const draft = useDraft();

  function actionFor(event: KeyboardEvent): (() => void) | undefined {
    const keys = keysOf(event);
    const target = event.target as Element;
    if (keys === 'Ctrl K' && !target.closest(overlays)) return openSearch;
    // A letter typed beside a field of the panel was not meant for the canvas.
    const isStray = target.closest('aside') && keys !== 'ESCAPE' && !keys.startsWith('Ctrl');
    if (isTyping(event) || isStray) return undefined;
    if (keys === 'Ctrl S') return () => void draft.autosave.flush();
    if (keys === 'ESCAPE') return () => draft.select();
    const command = Object.values(commands).find((offered) => offered.keys === keys);
    return command?.applies?.() === false ? undefined : command?.run;
  }

  const handleKey = useEffectEvent((event: KeyboardEvent): void => {
    const action = event.altKey ? undefined : actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    window.addEventListener('keydown', handleKey);
    return () => window.removeEventListener('keydown', handleKey);
  }, []);
}
