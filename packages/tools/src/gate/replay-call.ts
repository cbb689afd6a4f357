import {
  asText,
  type BridleError,
  isJsonObject,
  type Json,
  type JsonObject,
  mapValues,
  type ToolBinding,
  toBridleError,
} from '@bridle/flow';
import type { Send } from '../tool-behaviour.ts';
import { type Call, type GateServices, lendTo } from './call.ts';
import { callArguments } from './call-arguments.ts';
import { recordedArguments } from './charges.ts';
import { maskCredentials } from './credential-headers.ts';
import { withMovedOrigins } from './moved-origins.ts';
import { effectOf, prepareCall } from './prepare-call.ts';
import { ProtectedValues } from './protected-values.ts';
import type { Vault } from './seams.ts';

/** A replay's call that the gate has let through. */
export interface CheckedCall {
  /** Its arguments, masked. */
  shown: JsonObject;
  /** False if it goes where a value says that the vault lacks, so that its `allow` list could not be applied. */
  isDestinationKnown: boolean;
  /** What the gate made of it, if that may be the fault of a stand-in. */
  doubt: BridleError | undefined;
  /** Whether the gate would let it go on to this origin, by a redirect or from Python. */
  mayReach(origin: string): boolean;
  recordAsSent(): void;
}

/** What answers one call of a replay, in the place of a person and the network. */
export interface CallRecording {
  /** The recorded result. It throws the recorded failure, or stops the path if there is neither. */
  result(call: CheckedCall): Json;
  /** What to throw for a call that the gate refuses. */
  refusal(error: BridleError): BridleError;
}

/** Stands for each value that the vault lacks. A numeral suits the filters for texts, numbers and times alike. */
const STAND_IN = '73570000001';

/** A call in a world that lacks nothing, since a replay may run with an empty vault. */
class StandIns {
  isUsed = false;
  isDestinationKnown = true;
  hasCheckedDestination = false;

  services(real: GateServices, { customerFields }: ToolBinding): GateServices {
    const vault: Vault = {
      ...real.vault,
      secrets: async (owner, names) => {
        const stored = await real.vault.secrets(owner, names);
        const standIn = { value: STAND_IN, origins: [], revision: 0, isStandIn: true };
        this.isUsed ||= names.some((name) => !stored.has(name));
        return new Map(names.map((name) => [name, stored.get(name) ?? standIn]));
      },
      customer: async (owner, id) => {
        const stored = (await real.vault.customer(owner, id)) ?? { fields: {}, revision: 0 };
        const lacking = customerFields.filter((name) => name !== 'id' && !asText(stored.fields[name]).trim());
        this.isUsed ||= lacking.length > 0;
        return {
          ...stored,
          fields: { ...stored.fields, ...Object.fromEntries(lacking.map((name) => [name, STAND_IN])) },
        };
      },
    };
    return { ...real, vault };
  }

  /** The binding, with an `allow` list that passes no judgement on a stand-in. */
  binding(real: ToolBinding): ToolBinding {
    const isUnknown = (destination: string): boolean => {
      this.hasCheckedDestination = true;
      this.isDestinationKnown &&= !destination.includes(STAND_IN);
      return destination.includes(STAND_IN);
    };
    return {
      ...real,
      allow: {
        hasUrl: (url) => isUnknown(url.host) || (real.allow?.hasUrl(url) ?? true),
        hasRecipient: (address) => isUnknown(address) || (real.allow?.hasRecipient(address) ?? true),
      },
    };
  }
}

/** The masked arguments of a call whose stand-ins do not suit its tool, as one does not for a URL or a list. */
function uncheckedArguments(call: Call): JsonObject {
  const { binding } = call;
  const { properties } = binding.spec.parameters;
  const defaults = mapValues(
    isJsonObject(properties) ? properties : {},
    (schema): JsonObject => (isJsonObject(schema) && schema.default !== undefined ? { default: schema.default } : {}),
  );
  const spec = { ...binding.spec, parameters: { type: 'object', properties: defaults } };
  const { masked } = callArguments({ ...call, binding: { ...binding, spec } });
  return maskCredentials(masked);
}

async function check(call: Call, standIns: StandIns): Promise<{ shown: JsonObject; send?: Send; doubt?: BridleError }> {
  try {
    const { shown, send } = await prepareCall(call);
    return { shown: shown.arguments, send };
  } catch (thrown) {
    const doubt = toBridleError(thrown);
    const isDestinationRefused = doubt.code === 'not_allowed' || doubt.code === 'secret_origin';
    if (!standIns.isUsed || (isDestinationRefused && standIns.isDestinationKnown)) throw doubt;
    standIns.isDestinationKnown &&= standIns.hasCheckedDestination;
    try {
      return { shown: uncheckedArguments(call), doubt };
    } catch {
      throw doubt;
    }
  }
}

/** A call in a replay: prepared and checked as any other is, then answered without asking, sending or charging. */
export async function replayCall(given: Omit<Call, 'values' | 'isReplay'>, recording: CallRecording): Promise<Json> {
  const { step, caller } = given;
  const standIns = new StandIns();
  const moved = withMovedOrigins(given);
  const services = standIns.services(moved.services, given.binding);
  const binding = standIns.binding(moved.binding);
  const values = await ProtectedValues.of({ ...caller, uses: { ...caller.uses, secrets: binding.secrets } }, services);
  const call = { services, caller, binding, step, values, isReplay: true };
  const { shown, send, doubt } = await check(call, standIns).catch((error) => {
    throw recording.refusal(error);
  });

  const { spec } = binding;
  function recordAsSent(): void {
    const sent = { tool: spec.name, version: spec.custom?.version ?? undefined, credits: 0 };
    const recorded = recordedArguments(shown, effectOf(binding, shown));
    // As a read, since nothing is written whatever becomes of the run.
    step.record({ type: 'call.sent', key: step.state.key, ...sent, arguments: recorded, effect: 'read' });
  }
  function mayReach(origin: string): boolean {
    try {
      lendTo(call, 'read')(['network']).checkUrl(new URL(origin));
      return true;
    } catch {
      return false;
    }
  }
  if (!spec.isPure || !send)
    return recording.result({ shown, isDestinationKnown: standIns.isDestinationKnown, doubt, mayReach, recordAsSent });
  recordAsSent();
  return send();
}
