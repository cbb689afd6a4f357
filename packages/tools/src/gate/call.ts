import type { Effect } from '@bridle/flow';
import type { BoundCall } from '../needs/need.ts';
import { type Need, type NeededServices, needs } from '../needs/registry.ts';
import type { Lend, ToolContext } from '../tool-behaviour.ts';
import type { KindServices } from './behaviours.ts';
import type { VaultServices } from './protected-values.ts';

export type GateServices = VaultServices & NeededServices & KindServices;

/** One call on its way through the gate. */
export interface Call extends BoundCall {
  services: GateServices;
}

/** Hands the tool of one call the needs that it declares, and no others. */
export function lendTo(call: Call, effect: Effect): Lend {
  const { caller, step, values, services } = call;
  return <Needs extends Need>(names: readonly Needs[]) => {
    const redact = (text: string): string => values.redactor().text(text);
    const context = { owner: caller.owner, effect, signal: step.signal, redact };
    for (const name of names) Object.assign(context, needs[name](call, services));
    return context as ToolContext<Needs>;
  };
}
