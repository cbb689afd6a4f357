import { type Json, type JsonObject, mapStrings, toBridleError } from '@bridle/flow';
import { behaviourOf } from './behaviours.ts';
import { callArguments } from './call-arguments.ts';
import { recordedArguments } from './charges.ts';
import { maskCredentials } from './credential-headers.ts';
import { type Call, effectOf } from './prepare-call.ts';
import { shorten } from './shorten.ts';
import { toolContext } from './tool-context.ts';

/** Gives the recorded result of a call with these masked arguments, or throws. */
export type RecordedResult = (shown: JsonObject) => Json;

/** A call in a replay: checked like any other, then answered without asking, sending or charging. */
export async function replayCall(call: Call, recordedResult: RecordedResult): Promise<Json> {
  const { services, binding, step, values } = call;
  const { spec } = binding;
  const readable = values.standInsFor(binding);
  let real: JsonObject;
  let masked: JsonObject;
  try {
    ({ real, masked } = callArguments(call, readable));
  } catch (error) {
    throw toBridleError(error).with({ delivery: 'refused', retryable: false });
  }
  const shown = maskCredentials(masked);
  const recorded = recordedArguments(shown, effectOf(binding, real));
  // Recorded as a read, since nothing is written whatever becomes of the run.
  const sent = {
    key: step.state.key,
    tool: spec.name,
    version: spec.custom?.version ?? undefined,
    arguments: recorded,
  };
  step.record({ type: 'call.sent', ...sent, effect: 'read', credits: 0 });
  if (!spec.isPure) return recordedResult(mapStrings(shown, shorten) as JsonObject);
  return (await behaviourOf(spec, services)(real, toolContext(call, readable, 'read')))();
}
