import { type Effect, type JsonObject, mapStrings } from '@bridle/flow';
import { receiptOf } from '../needs/need.ts';
import type { Call } from './call.ts';
import type { PreparedCall } from './prepare-call.ts';
import { shorten } from './shorten.ts';

/** A read's long arguments are already in the journal, as the value of the step that they came from. */
export function recordedArguments(shown: JsonObject, effect: Effect): JsonObject {
  return effect === 'write' ? shown : (mapStrings(shown, shorten) as JsonObject);
}

/** Reserves the call's credits, and records the charge with the intent to send it. */
export function charge(call: Call, { effect, shown, derived }: PreparedCall): Promise<void> {
  const { services, caller, binding, step, values } = call;
  const kept = derived.filter((each) => values.needsSealing(each));
  const { name: tool, credits, custom } = binding.spec;
  const recorded = (value: JsonObject): JsonObject => recordedArguments(value, effect);
  return step.charge(credits, () =>
    step.record({
      type: 'call.sent',
      key: step.state.key,
      tool,
      version: custom?.version ?? undefined,
      arguments: recorded(shown.arguments),
      request: shown.request && recorded(shown.request),
      sealed: kept.length > 0 ? services.vault.seal(caller.owner, JSON.stringify(kept)) : undefined,
      receipt: binding.spec.isExactlyOnce ? receiptOf(call) : undefined,
      effect,
      credits,
    }),
  );
}

export function refund({ binding: { spec }, step }: Call): void {
  step.record({ type: 'call.unsent', key: step.state.key, tool: spec.name, credits: spec.credits });
}
