import type { RunState, Step, StepStatus } from '@bridle/flow';
import { reachedItsTool, workingTime } from './steps.ts';

/** What became of one node in a run. A tool's node sums the calls that models made to it. */
export interface NodeOutcome {
  status: StepStatus;
  /** Of its steps that have ended. */
  milliseconds: number;
  credits: number;
  /** The calls that an agent asked for, or that were made to a tool. */
  calls: number;
  modelSteps: number;
  /** What an agent's calls cost. */
  toolCredits: number;
  port?: string;
}

/** The outcome of every node that a run has reached, by id. */
export function nodeOutcomes(run: RunState): Map<string, NodeOutcome> {
  const outcomes = new Map<string, NodeOutcome>();
  const unfinished = new Set<string>();

  function addToOwnNode(step: Step): void {
    const { node, status, end } = step;
    const outcome = outcomes.get(node) ?? {
      status,
      milliseconds: 0,
      credits: 0,
      calls: 0,
      modelSteps: 0,
      toolCredits: 0,
    };
    outcomes.set(node, outcome);
    // The latest call speaks for a tool, unless an earlier one is still under way.
    if (!unfinished.has(node)) outcome.status = status;
    if (end === undefined) unfinished.add(node);
    else outcome.milliseconds += workingTime(step, end);
    outcome.credits += step.credits;
    if (step.type === 'call') outcome.calls++;
    if (step.port !== undefined) outcome.port = step.port;
  }

  for (const step of run.steps.values()) {
    if (step.type === 'node' || (step.type === 'call' && reachedItsTool(run, step))) addToOwnNode(step);
    const agent = outcomes.get(run.steps.get(step.parent ?? '')?.node ?? '');
    if (!agent) continue;
    agent[step.type === 'model' ? 'modelSteps' : 'calls']++;
    agent.toolCredits += step.credits;
  }
  return outcomes;
}
