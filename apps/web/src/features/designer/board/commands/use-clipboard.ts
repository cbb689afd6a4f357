import { Graph } from '@bridle/flow';
import { useNavigate } from '@tanstack/react-router';
import { useEffect, useEffectEvent } from 'react';
import { toast } from '../../../../ui/toast.tsx';
import type { Point } from '../../../canvas/geometry.ts';
import { containerAt } from '../../../canvas/nesting.ts';
import { useDraft } from '../../../flow/draft/draft-context.tsx';
import { handedCommand } from '../../../studio/import/handed-command.ts';
import { useTools } from '../../../tools/use-tools.ts';
import { clipOf, readClip } from '../edits/clip.ts';
import { withToolsPinned } from '../edits/pin-tools.ts';
import { deleteSelection, paste, selectedNodes } from '../selection.ts';
import { isTyping } from './use-shortcuts.ts';

const curlCommand = /^\s*(?:[$>]\s*)?curl(?:\.exe)?\s/i;

/** Copies and cuts nodes to the system's clipboard, and pastes at the pointer. A cURL command goes to the import screen. */
export function useClipboard(pointer: () => Point | undefined, middle: () => Point): void {
  const draft = useDraft();
  const navigate = useNavigate();
  const tools = useTools().data;

  const copy = useEffectEvent((event: ClipboardEvent): void => {
    const isOnCanvas = document.activeElement?.closest('.react-flow');
    if (isTyping(event) || (!isOnCanvas && getSelection()?.toString())) return;
    const clip = clipOf(draft.flow, draft.store.getState().selection);
    if (clip.nodes.length === 0) return;
    event.preventDefault();
    event.clipboardData?.setData('text/plain', JSON.stringify(clip, null, 2));
    if (event.type === 'cut' && !draft.refusal) deleteSelection(draft);
  });

  const take = useEffectEvent((event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData('text/plain');
    if (!text || isTyping(event) || draft.refusal) return;
    event.preventDefault();
    if (curlCommand.test(text)) {
      const [selected, ...others] = selectedNodes(draft);
      const onto = selected && others.length === 0 ? selected.id : undefined;
      handedCommand.text = text;
      handedCommand.from = { slug: draft.slug, placement: { at: pointer() ?? middle(), onto } };
      void navigate({ to: '/tools/import' });
      return;
    }
    const clip = readClip(text);
    const at = pointer();
    if (typeof clip === 'string') toast(clip, { tone: 'failed' });
    else
      paste(
        draft,
        withToolsPinned(clip, tools),
        at ?? middle(),
        at && containerAt(at, new Graph(draft.flow), draft.store.getState().selection),
      );
  });

  useEffect(() => {
    const listening = new AbortController();
    document.addEventListener('copy', copy, { signal: listening.signal });
    document.addEventListener('cut', copy, { signal: listening.signal });
    document.addEventListener('paste', take, { signal: listening.signal });
    return () => listening.abort();
  }, []);
}
