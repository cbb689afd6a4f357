import { isSameJson } from '@bridle/flow';
import { History } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { formatDayAndTime } from '../../format.ts';
import { Button } from '../../ui/button.tsx';
import { toast } from '../../ui/toast.tsx';
import { useAccount } from '../auth/session.ts';
import { ClashDialog } from './clash-dialog.tsx';
import { useDraft } from './draft/draft-context.tsx';
import { keepUnsaved } from './draft/keep-unsaved.ts';
import { type KeptDraft, keepDraft, keptDrafts, newKeptKey } from './draft/kept-drafts.ts';
import { type Merged, mergeFlows, type Side } from './draft/merge.ts';
import { SaveAsNewButton } from './save-as-new-button.tsx';

function warnOfNoRoom(): void {
  toast('This browser has no room to keep your changes. Leave this tab open until they are saved.', { tone: 'failed' });
}

/** Keeps unsaved edits in the browser, and offers those that an earlier visit left. */
export function KeptEdits(): ReactNode {
  const draft = useDraft();
  const { id: account } = useAccount();
  const [ownKey] = useState(() => newKeptKey(account, draft.slug));
  const [offers, setOffers] = useState<KeptDraft[]>([]);
  const [isChoosing, setChoosing] = useState(false);

  useEffect(() => keepUnsaved(draft, ownKey, warnOfNoRoom), [draft, ownKey]);
  useEffect(() => {
    // The last save may have arrived although its tab was gone before the answer.
    for (const { key, flow } of keptDrafts(account, draft.slug)) {
      if (isSameJson(flow, draft.flow)) localStorage.removeItem(key);
    }
    setOffers(keptDrafts(account, draft.slug));
    // A tab that is still open goes on with its own edits, and saves them.
    const follow = (): void =>
      setOffers((shown) => keptDrafts(account, draft.slug).filter(({ key }) => shown.some((old) => old.key === key)));
    addEventListener('storage', follow);
    return () => removeEventListener('storage', follow);
  }, [account, draft]);

  const offer = offers.at(-1);
  if (!offer) return null;

  function discard({ key }: KeptDraft): void {
    localStorage.removeItem(key);
    setOffers(offers.slice(0, -1));
  }

  function merged({ base = draft.flow, flow }: KeptDraft, winner: Side): Merged {
    return mergeFlows(base, flow, draft.flow, winner);
  }

  function restore(kept: KeptDraft, winner: Side): void {
    const { flow } = merged(kept, winner);
    const loser = merged(kept, winner === 'mine' ? 'theirs' : 'mine').flow;
    discard(kept);
    keepDraft(ownKey, draft, flow);
    draft.select();
    // The side that lost a clash is a step away, by Undo.
    if (isChoosing) draft.edit(() => loser);
    draft.edit(() => flow);
    setChoosing(false);
  }

  const isOfDeletedFlow = (offer.flowId ?? draft.flowId) !== draft.flowId;
  return (
    <section aria-label="Unsaved changes" className="flex shrink-0 items-center gap-2 border-b bg-waiting-bg px-4 py-2">
      <History className="text-waiting" />
      <p role="status" className="flex-1 text-sm">
        This browser kept changes that never reached the server ({formatDayAndTime(offer.keptAt)}).
        {isOfDeletedFlow && ' They are of a deleted flow that had the same name.'}
      </p>
      <Button size="sm" onClick={() => discard(offer)}>
        Discard them
      </Button>
      {isOfDeletedFlow ? (
        <SaveAsNewButton flow={offer.flow} onSaved={() => discard(offer)} />
      ) : (
        <Button
          size="sm"
          variant="primary"
          onClick={() => (merged(offer, 'mine').clashes.length > 0 ? setChoosing(true) : restore(offer, 'mine'))}
        >
          Restore them
        </Button>
      )}
      {isChoosing && (
        <ClashDialog
          merged={(winner) => merged(offer, winner)}
          onChoose={(winner) => restore(offer, winner)}
          onClose={() => setChoosing(false)}
        />
      )}
    </section>
  );
}
