import type { FlowFile } from '@bridle/flow';
import { useQuery } from '@tanstack/react-query';
import { listedFlowQuery } from '../../flows/use-flows.ts';
import { useVersionFile } from '../../versions/use-version.ts';

interface LiveFlow {
  /** 0 if this flow has none. Undefined until that is known. */
  version: number | undefined;
  flow: FlowFile | undefined;
  error: Error | null;
}

/** The live version of one of the workspace's flows. */
export function useLiveFlow(slug: string): LiveFlow {
  const listed = useQuery(listedFlowQuery(slug));
  const version = listed.data?.liveVersion ?? 0;
  const live = useVersionFile(slug, version, version > 0);
  return {
    version: listed.data === undefined ? undefined : version,
    flow: live.data,
    error: listed.error ?? live.error,
  };
}
