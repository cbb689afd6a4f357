import type { Acceptance } from '@bridle/api';
import type { FlowFile } from '@bridle/flow';
import { type ReportedFinding, withoutFix } from '@bridle/scan';
import type { Scope } from '../../platform/http/handler.ts';

interface Found {
  flowId: string;
  finding: ReportedFinding;
  accepted: Acceptance | undefined;
}

/** The findings of each flow that has accepted any, by where they are. */
async function findingsByPlace({ services, principal, data }: Scope): Promise<Map<string, Found[]>> {
  const byPlace = new Map<string, Found[]>();
  for (const flow of await data.flows.list()) {
    const acceptances = await data.acceptances.list(flow.id);
    if (acceptances.length === 0) continue;
    // Any version may be rolled back to.
    for (const { version, definitionId } of await data.versions.list(flow)) {
      const file = await data.definitions.get<FlowFile>(definitionId);
      for (const finding of await services.library.findings(principal.workspace, file)) {
        const { category, severity, nodes, fingerprint } = finding;
        const accepted = acceptances.find((each) => each.fingerprint === fingerprint);
        const key = JSON.stringify([flow.id, version, category, severity, nodes]);
        byPlace.getOrInsert(key, []).push({ flowId: flow.id, finding: withoutFix(finding), accepted });
      }
    }
  }
  return byPlace;
}

/** Makes a change that leaves every flow doing what it did, and keeps accepted the findings whose fingerprints it alters. */
export async function carryingAcceptances(scope: Scope, change: () => Promise<void>): Promise<void> {
  const before = await findingsByPlace(scope);
  await change();
  for (const [place, found] of await findingsByPlace(scope)) {
    for (const [index, { flowId, finding }] of found.entries()) {
      const accepted = before.get(place)?.[index]?.accepted;
      if (accepted) await scope.data.acceptances.add(flowId, finding, accepted.reason, accepted.by);
    }
  }
}
