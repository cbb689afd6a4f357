import type { FlowFile } from '@bridle/flow';
import { useApi } from '../../use-api.ts';
import { useDraft, useDraftState } from '../flow/draft/draft-context.tsx';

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
  const { data, error, refetch } = useApi(
    'GET /api/flows/:slug/versions/:version',
    { slug, version },
    { enabled: version !== DRAFT },
  );
  return { data: version === DRAFT ? draft : data?.flow, error, refetch };
}
