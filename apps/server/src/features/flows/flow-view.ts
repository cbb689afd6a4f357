import type { FlowDetail, FlowSummary } from '@bridle/api';
import type { FlowProblem } from '@bridle/flow';
import { iso, type StoredFlow } from '@bridle/store';
import type { Exchange, Scope } from '../../platform/http/handler.ts';

export function endpointUrl(origin: string, slug: string): string {
  return `${origin}/run/${slug}`;
}

function flowSummary(origin: string, flow: StoredFlow): FlowSummary {
  const { id, slug, draft, live, latestVersion, changed, updatedAt, updatedBy } = flow;
  return {
    id,
    slug,
    name: draft.name,
    description: draft.description ?? null,
    liveVersion: live?.version ?? null,
    latestVersion,
    changed,
    url: endpointUrl(origin, slug),
    updatedAt: iso(updatedAt),
    updatedBy,
    publishedAt: live ? iso(live.publishedAt) : null,
    publishedBy: live?.publishedBy ?? null,
  };
}

export async function flowDetail(
  { services, principal, incoming }: Scope & Exchange,
  flow: StoredFlow,
  knownProblems?: FlowProblem[],
): Promise<FlowDetail> {
  const problems = knownProblems ?? (await services.library.problems(principal.workspace, flow.draft));
  return {
    ...flowSummary(services.site.originOf(incoming), flow),
    flow: flow.draft,
    revision: flow.revision,
    problems,
  };
}
