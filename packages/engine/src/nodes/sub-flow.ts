import { finalFailure, type JsonObject, limits, type PlanOf } from '@bridle/flow';
import { withinContract } from '@bridle/tools';
import type { CompiledFlow } from '../program.ts';
import type { Frame } from '../step-group.ts';
import { failureInside, walkInside } from '../walk-inside.ts';
import type { NodeBehaviour } from './node-behaviour.ts';

/** Runs another flow's nodes inside this step, so that its credits, approvals and cancelling are the run's own. */
export const subFlow: NodeBehaviour<PlanOf<'flow'>> = {
  definition: (plan) => plan.definition,
  async run({ slug, definition, input: given }, attempt) {
    const { run, group, state, scope } = attempt;
    if (group.frame.depth >= limits.flowDepth) {
      throw finalFailure('too_deep', `Flows call each other deeper than the limit of ${limits.flowDepth}.`);
    }
    const fixed = given.fill(scope);
    const input = definition
      ? { ...(withinContract(definition, state.asked) as JsonObject), ...(fixed as JsonObject) }
      : fixed;
    const flow = run.flow.subFlows.get(slug) as CompiledFlow;
    const call = { slug, step: state, from: group.frame };
    const frame: Frame = { flow, input, nodePrefix: `${state.node}/`, depth: group.frame.depth + 1, call };

    const failure = await walkInside(attempt, attempt.openGroup(frame), flow.steps, run.valuesFor(input, flow));
    // Its input is this flow's doing, not the caller's.
    if (failure?.code === 'invalid_input')
      throw failureInside({ ...failure, code: 'invalid_flow_input' }, slug).with({ retryable: false });
    if (failure) throw failureInside(failure, slug);
    const { value = null, responds: status = 200 } = frame.response ?? {};
    if (status < 400) return { value };
    throw finalFailure('flow_error', `${slug} answered ${status}.`, { status, body: value });
  },
};
