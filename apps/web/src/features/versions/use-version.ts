import type { FlowFile } from '@bridle/flow';
import type { UseQueryResult } from '@tanstack/react-query';
import { useApi } from '../../use-api.ts';

/** The flow file that was frozen as this version. Idle unless `enabled`. */
export function useVersionFile(slug: string, version: number, enabled = true): UseQueryResult<FlowFile> {
  return useApi('GET /api/flows/:slug/versions/:version', { slug, version }, { enabled, select: ({ flow }) => flow });
}
