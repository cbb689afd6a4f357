import type { FlowFile } from '@bridle/flow';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { api } from '../../api.ts';

/** The query for one version of a flow. */
export function versionQuery(
  slug: string,
  version: number,
): { queryKey: unknown[]; queryFn: () => Promise<{ flow: FlowFile; replaced: string[] }> } {
  return {
    queryKey: ['GET /api/flows/:slug/versions/:version', slug, version],
    queryFn: () => api.call('GET /api/flows/:slug/versions/:version', { slug, version }),
  };
}

/** The flow file that was frozen as this version. */
export function useVersionFile(slug: string, version: number): UseQueryResult<FlowFile> {
  return useQuery({ ...versionQuery(slug, version), select: ({ flow }) => flow });
}
