import type { Effect, Json, JsonObject } from '@bridle/flow';
import type { Lent, Need } from './needs/registry.ts';

/** What a tool is handed for one call: these few things, and the needs that it declares. */
export type ToolContext<Needs extends Need = never> = Lent<Needs> & {
  readonly owner: string;
  readonly effect: Effect;
  readonly signal: AbortSignal;
  /** The gate redacts every result. A tool that cuts text must do so first, or a secret could leave in pieces. */
  redact(text: string): string;
};

export type Lend = <Needs extends Need>(needs: readonly Needs[]) => ToolContext<Needs>;

/** Carries out a call. Its `BridleError` says, in `delivery`, whether anything was sent. */
export interface Send {
  (): Json | Promise<Json>;
  /** What it will send, with protected values masked, where the arguments alone do not say: an HTTP request, or a file as `{name, content}`. */
  request?: JsonObject;
  /** The same, made from its masked arguments. Only an approver is shown it, so it is made only for one. */
  requestFrom?(masked: JsonObject): JsonObject | undefined;
}

/**
 * What a tool does, in two halves. The first checks the arguments and has no effect: whatever it throws is a refusal,
 * before anyone is asked or charged. It returns the second, which the gate calls once the call is approved and paid for.
 */
export type ToolBehaviour<Arguments> = (values: Arguments, lend: Lend) => Send | Promise<Send>;

/** The behaviour of a tool that takes more than its arguments. */
export function withNeeds<Arguments, Needs extends Need>(
  needs: readonly Needs[],
  prepare: (values: Arguments, context: ToolContext<NoInfer<Needs>>) => Send | Promise<Send>,
): ToolBehaviour<Arguments> {
  return (values, lend) => prepare(values, lend(needs));
}
