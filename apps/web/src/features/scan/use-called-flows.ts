import { calledFlows, type FlowFile } from '@bridle/flow';
import { useQuery } from '@tanstack/react-query';
import { api } from '../../api.ts';

/** The live version of each of these flows, and of those that they call. */
async function liveFiles(slugs: string[]): Promise<Record<string, FlowFile>> {
  const files: [string, FlowFile][] = [];
  const wanted = new Set(slugs);
  for (const slug of wanted) {
    const version = (await api.call('GET /api/flows', { query: { slug } })).items[0]?.liveVersion;
    if (!version) continue;
    const { flow } = await api.call('GET /api/flows/:slug/versions/:version', { slug, version });
    files.push([slug, flow]);
    for (const next of calledFlows(flow)) wanted.add(next);
  }
  return Object.fromEntries(files);
}

const none: Record<string, FlowFile> = {};

/** The flows that a flow calls, by slug, once they are known or cannot be. */
export function useCalledFlows(flow: FlowFile): Record<string, FlowFile> | undefined {
  const slugs = calledFlows(flow);
  const { data, isError } = useQuery({
    queryKey: ['GET /api/flows', 'called', ...slugs],
    queryFn: () => liveFiles(slugs),
    enabled: slugs.length > 0,
  });
  return slugs.length === 0 || isError ? none : data;
}
