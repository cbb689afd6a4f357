import type { FlowFile } from '@bridle/flow';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { api } from '../../api.ts';

/** The flow file that was frozen as this version. */
export function useVersionFile(slug: string, version: number): UseQueryResult<FlowFile> {
  return useQuery({
    queryKey: ['GET /api/flows/:slug/versions/:version', slug, version],
    queryFn: () => api.call('GET /api/flows/:slug/versions/:version', { slug, version }),
    select: ({ flow }) => flow,
  });
}
