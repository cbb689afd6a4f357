import type { FlowFile } from '@bridle/flow';
import { toast } from '../../../ui/toast.tsx';
import type { Draft } from '../../flow/draft/draft.ts';
import { fillPassResults, withPassResult } from './edits/pass-results.ts';
import { followSources } from './edits/passing-on.ts';

/** Stores a change to the flow's nodes or edges, and keeps what nodes pass on and containers collect in step with it. */
export function restructure(draft: Draft, changed: FlowFile, subject?: string): void {
  const { flow, endings } = fillPassResults(draft.flow, followSources(draft.flow, changed, draft.tools));
  draft.edit(() => flow, subject);
  for (const { container, step, sources } of endings) {
    toast(`The result of “${container}” is still an earlier step’s.`, {
      action: {
        label: `Use ${step}`,
        onClick: () => draft.edit((current) => withPassResult(current, container, sources)),
      },
    });
  }
}
