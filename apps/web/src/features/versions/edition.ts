import type { FlowFile } from '@bridle/flow';
import { useQuery } from '@tanstack/react-query';
import { useDraft, useDraftState } from '../flow/draft/draft-context.tsx';
import { versionQuery } from './use-version.ts';

/** The draft takes the place after every version, so that editions compare by age as numbers. */
export const DRAFT = Number.POSITIVE_INFINITY;

/** Names an edition of a flow: a version's number, or DRAFT. */
export function editionName(edition: number): string {
  return edition === DRAFT ? 'the draft' : `v${edition}`;
}

/** The file of an edition of the open flow. */
export function useEdition(edition: number): { data: FlowFile | undefined; error: unknown; refetch: () => unknown } {
  const draft = useDraftState((state) => state.flow);
  const { data, error, refetch } = useQuery({ ...versionQuery(useDraft().slug, edition), enabled: edition !== DRAFT });
  return { data: edition === DRAFT ? draft : data?.flow, error, refetch };
}
