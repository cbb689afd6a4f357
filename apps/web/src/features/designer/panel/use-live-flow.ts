import type { FlowListItem } from '@bridle/api';
import type { FlowFile } from '@bridle/flow';
import { useApi } from '../../../use-api.ts';
import { useVersionFile } from '../../versions/use-version.ts';

interface LiveFlow {
  /** The account's flows that have a live version, once they are listed. */
  published: FlowListItem[] | undefined;
  /** 0 if this flow has none. */
  version: number;
  flow: FlowFile | undefined;
  error: Error | null;
}

/** The live version of one of the account's flows. */
export function useLiveFlow(slug: string): LiveFlow {
  const flows = useApi('GET /api/flows');
  const published = flows.data?.items.filter(({ liveVersion }) => liveVersion !== null);
  const version = published?.find((flow) => flow.slug === slug)?.liveVersion ?? 0;
  const live = useVersionFile(slug, version, version > 0);
  return { published, version, flow: live.data, error: flows.error ?? live.error };
}
