import {
  type BridleError,
  type Effect,
  type Json,
  type JsonObject,
  mapStrings,
  Parked,
  refusal,
  type ToolBinding,
  toBridleError,
} from '@bridle/flow';
import { builtInBehaviours } from '../built-ins/index.ts';
import type { Send, ToolBehaviour } from '../tool-behaviour.ts';
import { callArguments } from './call-arguments.ts';
import { credentialsIn, maskCredentials } from './credential-headers.ts';
import { ProtectedValues } from './protected-values.ts';
import { askAboutOutcome, isSettledAsDone, requireApproval } from './questions.ts';
import type { ProtectedValue } from './redactor.ts';
import type { Caller, CallStep, GateServices } from './seams.ts';
import { toolContext } from './tool-context.ts';

/** The path that every tool call of one run takes. It returns the result, or throws a `BridleError` or `Parked`. */
export type Gate = (binding: ToolBinding, step: CallStep) => Promise<Json>;

interface PreparedCall {
  send: Send;
  effect: Effect;
  /** The arguments as people see them. */
  shown: JsonObject;
  credentials: ProtectedValue[];
}

const behaviours = builtInBehaviours as unknown as Record<string, ToolBehaviour<JsonObject> | undefined>;

/** A read's long arguments are already in the journal, as the value of the step that they came from. */
const RECORDED_CHARACTERS = 20_000;

function shorten(text: string): string {
  if (text.length <= RECORDED_CHARACTERS) return text;
  return `${text.slice(0, RECORDED_CHARACTERS).toWellFormed()}… (${text.length} characters)`;
}

export function openGate(services: GateServices, caller: Caller): Gate {
  let loading: Promise<ProtectedValues> | undefined;

  /** Everything that can refuse a call without troubling a person or the ledger. */
  async function prepare(binding: ToolBinding, step: CallStep, values: ProtectedValues): Promise<PreparedCall> {
    try {
      const behaviour = behaviours[binding.spec.name];
      if (!behaviour) throw refusal('unknown_tool', `There is no tool "${binding.spec.name}".`);
      const { real, masked } = callArguments(binding, step.state.asked, step.scope, values);
      const send = await behaviour(real, toolContext(services, caller, binding, step, values));
      const effect = binding.effect ?? binding.spec.effect?.(real) ?? 'read';
      return { send, effect, shown: maskCredentials(masked), credentials: credentialsIn(masked) };
    } catch (error) {
      throw values.redactor([]).error(toBridleError(error)).with({ delivery: 'refused', retryable: false });
    }
  }

  async function charge({ spec }: ToolBinding, step: CallStep, { effect, shown }: PreparedCall): Promise<void> {
    const { name: tool, credits } = spec;
    if (!(await services.credits.reserve(caller.owner, credits))) {
      throw refusal('insufficient_credits', `The account has too few credits for this call, which costs ${credits}.`);
    }
    const recorded = effect === 'write' ? shown : (mapStrings(shown, shorten) as JsonObject);
    try {
      step.record({ type: 'call.sent', key: step.state.key, tool, arguments: recorded, effect, credits });
    } catch (tooLarge) {
      services.credits.release(caller.owner, credits);
      throw tooLarge;
    }
  }

  /** What to throw for a call that failed after it was charged. */
  function afterFailure(binding: ToolBinding, step: CallStep, error: BridleError, wasSentBefore: boolean): unknown {
    const { name: tool, credits } = binding.spec;
    const isWrite = step.state.sent?.effect === 'write';
    if ((error.delivery === 'unsent' || error.delivery === 'refused') && !(isWrite && wasSentBefore)) {
      step.record({ type: 'call.unsent', key: step.state.key, tool, credits });
      return error;
    }
    if (!isWrite || (binding.idempotent && error.retryable && step.hasAttemptsLeft)) return error;
    return error.delivery === 'answered'
      ? error.with({ retryable: false })
      : askAboutOutcome(step, tool, error.message);
  }

  return async (binding, step) => {
    if (isSettledAsDone(step, binding)) return null;
    loading ??= ProtectedValues.of(caller, services.vault);
    const values = await loading;
    const call = await prepare(binding, step, values);
    if (binding.approval === 'always' || (binding.approval === 'writes' && call.effect === 'write')) {
      requireApproval(step, binding.spec.name, call.shown);
    }

    step.signal.throwIfAborted();
    // A call that a crash or a long wait interrupted has been paid for.
    const wasSentBefore = step.state.sent?.open === true;
    if (!wasSentBefore) await charge(binding, step, call);
    if (call.effect === 'write') await step.beginWrite();
    try {
      if (step.signal.aborted) throw toBridleError(step.signal.reason).with({ delivery: 'unsent' });
      const result = await call.send();
      return values.redactor(call.credentials).value(binding.spec.reaches ? maskCredentials(result) : result);
    } catch (thrown) {
      if (thrown instanceof Parked) throw thrown;
      throw afterFailure(binding, step, values.redactor(call.credentials).error(toBridleError(thrown)), wasSentBefore);
    }
  };
}
