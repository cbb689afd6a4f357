import type { ToolDetail } from '@bridle/api';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { api } from '../../../api.ts';
import { useStudio } from '../draft/studio-context.ts';

/** The tool's versions, and the flows that use it. */
export function useToolDetail(): UseQueryResult<ToolDetail> {
  const { name } = useStudio();
  return useQuery({
    queryKey: ['GET /api/tools/:name', name],
    queryFn: () => api.call('GET /api/tools/:name', { name }),
  });
}
