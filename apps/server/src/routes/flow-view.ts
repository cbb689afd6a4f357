import type { IncomingMessage } from 'node:http';
import { asText, kindsOf, runningTriggers, SCRIPTED_PROVIDER, splitModelId } from '@bridle/flow';
import type { FlowDetail, FlowListItem, FlowSummary } from '@bridle/flow/api';
import { type AccountData, iso, type StoredFlow } from '@bridle/store';
import type { Caller } from '../http/handler.ts';
import type { Services } from '../services/services.ts';
import { liveFileOf } from './trigger-gate.ts';

export function endpointUrl(origin: string, slug: string): string {
  return `${origin}/run/${slug}`;
}

function flowSummary(origin: string, flow: StoredFlow): FlowSummary {
  const { slug, draft, live, latestVersion, changed, updatedAt } = flow;
  return {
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

export async function flowListItem(origin: string, data: AccountData, flow: StoredFlow): Promise<FlowListItem> {
  const { nodes } = flow.draft;
  return {
    ...flowSummary(origin, flow),
    nodes: nodes.length,
    scripted: nodes.some(({ config }) => splitModelId(asText(config.model)).provider === SCRIPTED_PROVIDER),
    triggers: kindsOf(runningTriggers(flow.changed ? await liveFileOf(data, flow) : flow.draft)),
    lastRun: (await data.runs.list({ flowId: flow.id, limit: 1 })).items[0] ?? null,
  };
}

export async function flowDetail(
  { services, caller, incoming }: { services: Services; caller: Caller; incoming: IncomingMessage },
  flow: StoredFlow,
): Promise<FlowDetail> {
  const problems = await services.library.problems(caller.account.id, flow.draft);
  return {
    ...flowSummary(services.site.originOf(incoming), flow),
    flow: flow.draft,
    revision: flow.revision,
    problems,
  };
}
