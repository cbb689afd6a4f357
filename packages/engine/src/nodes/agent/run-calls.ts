import { askedArguments, type BridleError, limits, type ModelPart, refusal, type Step } from '@bridle/flow';
import { Parked } from '@bridle/tools';
import type { Attempt } from '../../attempt.ts';
import { waitForAnswers } from '../../attended.ts';
import type { StepGroup } from '../../step-group.ts';

export type AskedCall = Extract<ModelPart, { type: 'call' }>;

/** Why a call does not reach its tool. */
function refusalOf({ node }: Attempt, { name, fault }: AskedCall, index: number): BridleError | undefined {
  if (index >= limits.callsPerModelStep)
    return refusal('too_many_calls', `One step may make at most ${limits.callsPerModelStep} calls.`);
  if (fault !== undefined) return refusal('invalid_arguments', fault);
  if (node.callable.has(name)) return undefined;
  const tools = [...node.callable.keys()].join(', ') || 'none';
  return refusal('unbound_tool', `There is no tool "${name}". The tools are: ${tools}.`);
}

async function runCall(agent: Attempt, group: StepGroup, key: string, call: AskedCall, index: number): Promise<Step> {
  const { run, node, scope } = agent;
  const asked = askedArguments(call.arguments);
  const callee = node.callable.get(call.name);
  const error = refusalOf(agent, call, index);
  const name = { ...group.nameOf(callee?.id ?? node.id), key };
  if (callee && !error) return run.call(group, callee, name, scope.values, asked);

  if (error && !run.log.state.steps.has(key)) {
    agent.record({ type: 'step.started', ...name, asked });
    agent.record({ type: 'step.failed', ...name, error: error.toJSON(), refused: true, handled: true });
  }
  return run.log.state.steps.get(key) as Step;
}

/** Runs the calls of one model step side by side, each as a step of its own. A call that fails has ended too. */
export async function runCalls(agent: Attempt, modelKey: string, calls: readonly AskedCall[]): Promise<Step[]> {
  const { steps } = agent.run.log.state;
  // A step's proposals are decided together: none is carried out while another waits.
  const undecided = waitForAnswers(calls.map((_, index) => steps.get(`${modelKey}/${index}`)));
  const group = agent.openGroup(agent.group.frame);
  const settled = await Promise.allSettled(
    calls.map((call, index) => {
      const key = `${modelKey}/${index}`;
      const isHeld = undecided && steps.get(key)?.questions && steps.get(key)?.end === undefined;
      return isHeld ? Promise.reject(undecided) : runCall(agent, group, key, call, index);
    }),
  );
  agent.groups.delete(group);
  const ended = settled.flatMap((call) => (call.status === 'fulfilled' ? [call.value] : []));
  if (ended.length === calls.length) return ended;
  // A question to a person outranks a timeout, which would leave it with no agent to answer to.
  const reasons = settled.flatMap((call): unknown[] => (call.status === 'rejected' ? [call.reason] : []));
  const waits = reasons.filter((reason) => reason instanceof Parked);
  throw waits.length > 0 ? Parked.earliest(waits) : reasons[0];
}
