import { alertedFlow, BridleError, type FlowFile, openings } from '@bridle/flow';
import type { StoredFlow } from '@bridle/store';
import type { Scope } from '../../platform/http/handler.ts';
import { liveFileOf } from '../../platform/library/dependencies.ts';
import { triggerBehaviours } from '../../triggers/registry.ts';
import { sampleAlertInputs } from '../alerts/alert-texts.ts';

/** Both ways: the flow that this one alerts, and this one for those that alert it. */
async function assertAlertsFit({ services, principal, data }: Scope, slug: string, file: FlowFile): Promise<void> {
  const check = async (from: string, to: string, taker: FlowFile | undefined): Promise<void> => {
    const faults = taker ? await services.library.inputFaults(principal.workspace, taker, sampleAlertInputs(from)) : [];
    if (faults[0] && faults.every(Boolean))
      throw new BridleError('invalid_flow', `"${from}" alerts "${to}", which would refuse every alert: ${faults[0]}`);
  };
  const target = alertedFlow(file);
  if (target) await check(slug, target, target === slug ? file : await liveFileOf(data, await data.flows.find(target)));
  for (const from of await data.schedules.alerting(slug)) if (from !== slug) await check(from, slug, file);
}

/** Refuses to make a file live that a trigger objects to, or that would lose alerts. Gives what it would let in anew. */
export async function passTriggers(scope: Scope, flow: StoredFlow, file: FlowFile): Promise<string[]> {
  const { data } = scope;
  for (const { checkPublish } of triggerBehaviours) await checkPublish?.(data, flow.id, file);
  await assertAlertsFit(scope, flow.slug, file);
  return openings(await liveFileOf(data, flow), file);
}
