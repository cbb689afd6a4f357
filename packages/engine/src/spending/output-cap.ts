import { limits, type ModelOptions, type ModelReply } from '@bridle/flow';
import type { ModelRequest } from '@bridle/models';

/** By an agent's list of tools, which is the same for all its steps: how long its last reply was. */
const lastOutputs = new WeakMap<object, number>();

function reasons({ reasoning }: ModelOptions): boolean {
  return reasoning !== undefined && reasoning !== 'none';
}

export function noteOutput({ tools }: ModelRequest, { usage }: ModelReply): void {
  lastOutputs.set(tools, usage.output ?? 0);
}

/**
 * The output to reserve, out of what is `left`. To reserve all that a model could write would let few steps run at once,
 * so a step with no token cap first gets what nearly all need, and the rest only if it `needsMore`.
 */
export function outputToReserve({ options, tools, onText }: ModelRequest, needsMore: boolean, left: number): number {
  const { maxTokens } = options;
  if (maxTokens !== undefined && !reasons(options)) return Math.min(left, maxTokens);
  const most = Math.max(limits.budgetedOutputTokens, maxTokens ?? 0);
  // Reasoning is long, and streamed text cannot be taken back.
  const usual = reasons(options) || onText ? limits.reservedLongTokens : limits.reservedTokens;
  const first = Math.max(usual + (maxTokens ?? 0), 2 * (lastOutputs.get(tools) ?? 0));
  // Where two such steps would not fit side by side, holding back gains nothing.
  return Math.min(left, most, needsMore || left < 2 * first ? left : first);
}

/** Whether a reply was cut short by the output that was reserved for it, and not by the agent's own token cap. */
export function outgrew(reserved: number, { finish, usage }: ModelReply, options: ModelOptions): boolean {
  const { maxTokens } = options;
  if (finish !== 'length') return false;
  if (maxTokens === undefined || reserved < maxTokens) return true;
  // Some providers add reasoning to the cap.
  return reasons(options) && (usage.output ?? reserved) > maxTokens;
}
