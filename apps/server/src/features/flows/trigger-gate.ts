import { alertedFlow, BridleError, type FlowFile, openings } from '@bridle/flow';
import type { Scope } from '../../platform/http/handler.ts';
import { liveFileOf } from '../../platform/library/dependencies.ts';
import { triggerBehaviours } from '../../triggers/registry.ts';
import { sampleAlertInputs } from '../alerts/alert-texts.ts';
import type { LiveChange, NextFile } from './live-change.ts';

/** Both ways: the flow that this one alerts, and this one for those that alert it. */
async function assertAlertsFit(
  { services, principal, data }: Scope,
  { slug, file }: NextFile,
  { flows = [] }: LiveChange,
): Promise<void> {
  const next = new Map(flows.map((flow) => [flow.slug, flow.file]));
  const check = async (from: string, to: string, taker: FlowFile | undefined): Promise<void> => {
    const faults = taker ? await services.library.inputFaults(principal.workspace, taker, sampleAlertInputs(from)) : [];
    if (faults[0] && faults.every(Boolean))
      throw new BridleError('invalid_flow', `"${from}" alerts "${to}", which would refuse every alert: ${faults[0]}`);
  };
  const target = alertedFlow(file);
  if (target) await check(slug, target, next.get(target) ?? (await liveFileOf(data, await data.flows.find(target))));
  for (const from of await data.schedules.alerting(slug)) if (!next.has(from)) await check(from, slug, file);
}

/** Refuses to make a file live that a trigger objects to, or that would lose alerts. Gives what it would let in anew. */
export async function passTriggers(scope: Scope, next: NextFile, change: LiveChange): Promise<string[]> {
  const { stored, file } = next;
  const { data } = scope;
  for (const { checkPublish } of triggerBehaviours) if (stored) await checkPublish?.(data, stored.id, file);
  await assertAlertsFit(scope, next, change);
  return openings(await liveFileOf(data, stored), file);
}
