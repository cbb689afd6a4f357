import type { ToolDetail } from '@bridle/api';
import type { UseQueryResult } from '@tanstack/react-query';
import { useTool } from '../../tools/use-tools.ts';
import { useStudio } from '../draft/studio-context.ts';

/** The tool's versions, and the flows that use it. */
export function useToolDetail(): UseQueryResult<ToolDetail> {
  return useTool(useStudio().name);
}
