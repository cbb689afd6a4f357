import type { FlowFile } from '@bridle/flow';
import type { UseQueryResult } from '@tanstack/react-query';
import { useApi } from '../../use-api.ts';

/** The flow file that was frozen as this version. */
export function useVersionFile(slug: string, version: number): UseQueryResult<FlowFile> {
  return useApi('GET /api/flows/:slug/versions/:version', { slug, version }, { select: ({ flow }) => flow });
}
