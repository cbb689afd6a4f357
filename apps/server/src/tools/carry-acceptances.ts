import type { Acceptance } from '@bridle/flow/api';
import { type ReportedFinding, withoutFix } from '@bridle/flow/scan';
import type { Changer } from '../flows/live-change.ts';
import { filesInUse } from './tool-uses.ts';

interface Found {
  flowId: string;
  finding: ReportedFinding;
  accepted: Acceptance | undefined;
}

/** The findings of each flow that has accepted any, by where they are. */
async function findingsByPlace({ services, caller: { account } }: Changer): Promise<Map<string, Found[]>> {
  const data = services.store.of(account.id);
  const byPlace = new Map<string, Found[]>();
  for (const { slug, in: place, file } of await filesInUse(data)) {
    const { id: flowId } = await data.flows.get(slug);
    const acceptances = await data.acceptances.list(flowId);
    for (const finding of acceptances.length > 0 ? await services.library.findings(account.id, file) : []) {
      const { category, severity, nodes, fingerprint } = finding;
      const accepted = acceptances.find((each) => each.fingerprint === fingerprint);
      const key = JSON.stringify([slug, place, category, severity, nodes]);
      byPlace.getOrInsert(key, []).push({ flowId, finding: withoutFix(finding), accepted });
    }
  }
  return byPlace;
}

/** Makes a change that leaves every flow doing what it did, and keeps accepted the findings whose fingerprints it alters. */
export async function carryingAcceptances(changer: Changer, change: () => Promise<void>): Promise<void> {
  const before = await findingsByPlace(changer);
  await change();
  const { acceptances } = changer.services.store.of(changer.caller.account.id);
  for (const [place, found] of await findingsByPlace(changer)) {
    for (const [index, { flowId, finding }] of found.entries()) {
      const accepted = before.get(place)?.[index]?.accepted;
      if (accepted) await acceptances.add(flowId, finding, accepted.reason, accepted.by);
    }
  }
}
