import { alertedFlow, BridleError, type FlowFile, lastingId, openings, runningTriggers } from '@bridle/flow';
import type { StoredFlow, WorkspaceData } from '@bridle/store';
import { liveFileOf } from '../../platform/library/dependencies.ts';
import type { Services } from '../../platform/services.ts';
import { sampleAlertInputs } from '../alerts/alert-texts.ts';

async function assertStillSigned(data: WorkspaceData, flowId: string, file: FlowFile): Promise<void> {
  const unsigned = runningTriggers(file).filter((each) => each.kind === 'webhook' && each.signature === 'none');
  for (const { triggerId, secret } of unsigned.length > 0 ? await data.webhooks.list(flowId) : []) {
    const webhook = unsigned.find((each) => lastingId(each) === triggerId);
    if (secret === undefined || !webhook) continue;
    throw new BridleError(
      'invalid_flow',
      `The webhook "${webhook.id}" has a signing secret, and this version would take unsigned posts. Set its signature, or first remove the secret in the Endpoint tab.`,
    );
  }
}

/** Both ways: the flow that this one alerts, and this one for those that alert it. */
async function assertAlertsFit(
  { library, store }: Services,
  owner: string,
  slug: string,
  file: FlowFile,
): Promise<void> {
  const data = store.of(owner);
  const check = async (from: string, to: string, taker: FlowFile | undefined): Promise<void> => {
    const faults = taker ? await library.inputFaults(owner, taker, sampleAlertInputs(from)) : [];
    if (faults[0] && faults.every(Boolean))
      throw new BridleError('invalid_flow', `"${from}" alerts "${to}", which would refuse every alert: ${faults[0]}`);
  };
  const target = alertedFlow(file);
  if (target) await check(slug, target, target === slug ? file : await liveFileOf(data, await data.flows.find(target)));
  for (const from of await data.schedules.alerting(slug)) if (from !== slug) await check(from, slug, file);
}

/** Refuses to make a file live that would drop a signature or lose alerts. Gives what it would let in anew. */
export async function passTriggers(
  services: Services,
  owner: string,
  flow: StoredFlow,
  file: FlowFile,
): Promise<string[]> {
  const data = services.store.of(owner);
  await assertStillSigned(data, flow.id, file);
  await assertAlertsFit(services, owner, flow.slug, file);
  return openings(await liveFileOf(data, flow), file);
}
