import type { FlowFile } from '@bridle/flow';
import { useDraft, useDraftState } from '../flow/draft/draft-context.tsx';
import { useVersionFile } from './use-version.ts';

/** The draft takes the place after every version, so that editions compare by age as numbers. */
export const DRAFT = Number.POSITIVE_INFINITY;

/** Names an edition of a flow: a version's number, or DRAFT. */
export function editionName(edition: number): string {
  return edition === DRAFT ? 'the draft' : `v${edition}`;
}

/** The file of an edition of the open flow. */
export function useEdition(version: number): { data: FlowFile | undefined; error: unknown; refetch: () => unknown } {
  const { slug } = useDraft();
  const draft = useDraftState((state) => state.flow);
  const { data, error, refetch } = useVersionFile(slug, version, version !== DRAFT);
  return { data: version === DRAFT ? draft : data, error, refetch };
}
