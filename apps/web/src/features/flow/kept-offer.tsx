import type { FlowFile } from '@bridle/flow';
import { History } from 'lucide-react';
import { type ReactNode, Suspense, useState } from 'react';
import { formatDayAndTime } from '../../format.ts';
import { Button } from '../../ui/button.tsx';
import { useDraft } from './draft/draft-context.tsx';
import { type KeptDraft, keepDraft } from './draft/kept-drafts.ts';
import { type Merged, mergeFlows, type Side } from './draft/merge.ts';
import { ClashDialog } from './lazy-clash-dialog.tsx';
import { SaveAsNewButton } from './save-as-new-button.tsx';

interface KeptOfferProps {
  offer: KeptDraft;
  /** Where this tab keeps its own unsaved edits. */
  ownKey: string;
  discard(): void;
}

/** Offers to restore the edits that an earlier visit left in the browser. */
export function KeptOffer({ offer, ownKey, discard }: KeptOfferProps): ReactNode {
  const draft = useDraft();
  const [isChoosing, setChoosing] = useState(false);

  /** The draft that the edits were made on, if it is still known. */
  function base(): FlowFile | undefined {
    const { flow, revision } = draft.autosave.base;
    return offer.base ?? (offer.revision === revision ? flow : undefined);
  }

  function merged(winner: Side): Merged {
    const madeOn = base();
    if (madeOn) return mergeFlows(madeOn, offer.flow, draft.flow, winner);
    return { flow: winner === 'mine' ? offer.flow : draft.flow, clashes: ['the whole flow'], renamed: new Map() };
  }

  function restore(winner: Side): void {
    const { flow } = merged(winner);
    const loser = merged(winner === 'mine' ? 'theirs' : 'mine').flow;
    discard();
    keepDraft(ownKey, draft, flow);
    draft.select();
    // The side that lost a clash is a step away, by Undo.
    if (isChoosing) draft.edit(() => loser);
    draft.edit(() => flow);
  }

  const isOfDeletedFlow = (offer.flowId ?? draft.flowId) !== draft.flowId;
  return (
    <section
      aria-label="Unsaved changes"
      className="flex shrink-0 flex-wrap items-center gap-2 border-b bg-waiting-bg px-4 py-2"
    >
      <History className="text-waiting" />
      <p role="status" className="grow basis-64 text-sm">
        This browser kept changes that never reached the server ({formatDayAndTime(offer.keptAt)}).
        {isOfDeletedFlow && ' They are of a deleted flow that had the same name.'}
      </p>
      <Button size="sm" onClick={discard}>
        Discard them
      </Button>
      {isOfDeletedFlow ? (
        <SaveAsNewButton flow={offer.flow} onSaved={discard} />
      ) : (
        <Button
          size="sm"
          variant="primary"
          needs="edit"
          onClick={() => (merged('mine').clashes.length > 0 ? setChoosing(true) : restore('mine'))}
        >
          Restore them
        </Button>
      )}
      {isChoosing && (
        <Suspense>
          <ClashDialog merged={merged} isWhole={!base()} onChoose={restore} onClose={() => setChoosing(false)} />
        </Suspense>
      )}
    </section>
  );
}
