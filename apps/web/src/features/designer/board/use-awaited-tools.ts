import { useEffect } from 'react';
import { useDraft } from '../../flow/draft/draft-context.tsx';
import { awaitedTools } from '../../studio/import/handed-command.ts';
import { addNode } from './add-node.ts';
import type { PaletteItem } from './palette-items.ts';

/** Adds each tool that began as a command pasted on this canvas, once it is published and so in the palette. */
export function useAwaitedTools(items: PaletteItem[]): void {
  const draft = useDraft();
  useEffect(() => {
    for (const item of items) {
      const pastedAt = item.group === 'Your tools' ? awaitedTools.get(item.name) : undefined;
      if (pastedAt?.slug !== draft.slug) continue;
      awaitedTools.delete(item.name);
      addNode(draft, item, pastedAt.placement);
    }
  }, [draft, items]);
}
