import type { ReactNode } from 'react';
import { formatDayAndTime } from '../../../format.ts';
import { useApi } from '../../../use-api.ts';
import { useWorkspace } from '../../workspaces/use-workspace.ts';
import { useToolDraft } from '../draft/studio-context.ts';

/** Says that the review is confirmed and, in a workspace of several, by whom. */
export function Confirmed(): ReactNode {
  const { name, revision } = useToolDraft();
  const enabled = useWorkspace().members > 1;
  const { data } = useApi('GET /api/tools/:name/revisions', { name }, { asOf: [revision], gcTime: 0, enabled });
  const review = data?.items.find(({ changes }) => changes.includes('Confirmed the review'));
  return enabled && review ? `Confirmed by ${review.by}, ${formatDayAndTime(review.at)}` : 'Confirmed';
}
