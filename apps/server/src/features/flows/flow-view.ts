import type { FlowDetail, FlowListItem, FlowSummary, RunSummary } from '@bridle/api';
import {
  asText,
  type FlowFile,
  type FlowProblem,
  kindsOf,
  runningTriggers,
  SCRIPTED_PROVIDER,
  splitModelId,
} from '@bridle/flow';
import { iso, type StoredFlow } from '@bridle/store';
import type { Exchange, Scope } from '../../platform/http/handler.ts';

export function endpointUrl(origin: string, slug: string): string {
  return `${origin}/run/${slug}`;
}

function flowSummary(origin: string, flow: StoredFlow): FlowSummary {
  const { id, slug, draft, live, latestVersion, changed, updatedAt } = flow;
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
  };
}

export function flowListItem(
  origin: string,
  flow: StoredFlow,
  live: FlowFile | undefined,
  lastRun: RunSummary | undefined,
): FlowListItem {
  const { nodes } = flow.draft;
  return {
    ...flowSummary(origin, flow),
    nodes: nodes.length,
    scripted: nodes.some(({ config }) => splitModelId(asText(config.model)).provider === SCRIPTED_PROVIDER),
    triggers: kindsOf(runningTriggers(live)),
    lastRun: lastRun ?? null,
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
