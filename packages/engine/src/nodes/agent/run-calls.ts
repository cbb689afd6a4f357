import {
  askedArguments,
  type BridleError,
  type Json,
  limits,
  type ModelPart,
  refusal,
  type Step,
  toBridleError,
} from '@bridle/flow';
import { Parked } from '@bridle/tools';
import type { Attempt } from '../../attempt.ts';
import { waitForAnswers } from '../../attended.ts';
import { refusedRequest } from '../../replay/requests.ts';
import type { StepGroup } from '../../step-group.ts';
import { type KnownFiles, withNamedFiles } from './named-files.ts';

export type AskedCall = Extract<ModelPart, { type: 'call' }>;

function refusalOf({ node }: Attempt, { name, fault }: AskedCall, index: number): BridleError | undefined {
  if (index >= limits.callsPerModelStep)
    return refusal('too_many_calls', `One step may make at most ${limits.callsPerModelStep} calls.`);
  if (fault !== undefined) return refusal('invalid_arguments', fault);
  if (node.callable.has(name)) return undefined;
  const tools = [...node.callable.keys()].join(', ') || 'none';
  return refusal('unbound_tool', `There is no tool "${name}". The tools are: ${tools}.`);
}

interface CheckedCall {
  name: string;
  asked: Json;
  /** Why it does not reach its tool. */
  error: BridleError | undefined;
}

function check(agent: Attempt, call: AskedCall, index: number, files: KnownFiles): CheckedCall {
  const { name } = call;
  const asked = askedArguments(call.arguments);
  const error = refusalOf(agent, call, index);
  const schema = agent.node.definitions.find((definition) => definition.name === name)?.parameters;
  try {
    return { name, asked: schema && !error ? withNamedFiles(asked, schema, files) : asked, error };
  } catch (thrown) {
    return { name, asked, error: toBridleError(thrown) };
  }
}

async function runCall(agent: Attempt, group: StepGroup, key: string, call: CheckedCall): Promise<Step> {
  const { run, node, scope } = agent;
  const { asked } = call;
  const callee = node.callable.get(call.name);
  // One that has begun has its files in the journal, though memory may have let go of them since.
  const error = run.log.state.steps.has(key) ? undefined : call.error;
  const name = { ...group.nameOf(callee?.id ?? node.id), key };
  if (callee && !error) return run.call(group, callee, name, scope.values, asked);

  if (error) {
    // The recorded words name the files of earlier turns too, and the model's next request holds them.
    const recorded =
      error.code === 'unknown_file' ? run.replay?.take(key, refusedRequest({ ...name, asked })) : undefined;
    agent.record({ type: 'step.started', ...name, asked });
    agent.record({
      type: 'step.failed',
      ...name,
      error: recorded?.error ?? error.toJSON(),
      refused: true,
      handled: true,
    });
  }
  return run.log.state.steps.get(key) as Step;
}

/** Runs the calls of one model step side by side, each as a step of its own. A call that fails has ended too. */
export async function runCalls(
  agent: Attempt,
  modelKey: string,
  calls: readonly AskedCall[],
  files: KnownFiles,
): Promise<Step[]> {
  const { steps } = agent.run.log.state;
  // A step's proposals are decided together: none is carried out while another waits.
  const undecided = waitForAnswers(calls.map((_, index) => steps.get(`${modelKey}/${index}`)));
  const group = agent.openGroup(agent.group.frame);
  const settled = await Promise.allSettled(
    calls.map((call, index) => {
      const key = `${modelKey}/${index}`;
      const isHeld = undecided && steps.get(key)?.questions && steps.get(key)?.end === undefined;
      return isHeld ? Promise.reject(undecided) : runCall(agent, group, key, check(agent, call, index, files));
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
