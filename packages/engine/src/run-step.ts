import {
  type BridleError,
  type Json,
  Parked,
  type Step,
  type StepName,
  stepsToRedo,
  toBridleError,
} from '@bridle/flow';
import { Attempt } from './attempt.ts';
import type { CompiledNode } from './compile.ts';
import type { Outcome } from './nodes/node-behaviour.ts';
import type { Run } from './run.ts';
import type { StepGroup } from './step-group.ts';

type Values = Readonly<Record<string, Json>>;

const LONGEST_BACK_OFF_SECONDS = 86_400;

/** Ends the steps under a key that will not go on, which withdraws their questions. */
export function cancelUnfinished({ log }: Run, keyPrefix: string): void {
  for (const { key } of [...log.state.unfinished])
    if (key.startsWith(keyPrefix)) log.record({ type: 'step.cancelled', key });
}

function succeed({ log }: Run, { key, node, parent, pass }: StepName, outcome: Outcome): Step {
  const { value, port, responds, pinned } = outcome;
  // Spelled out, since most events are this one, and a spread costs more than the step.
  log.record({ type: 'step.succeeded', key, node, parent, pass, value, port, responds, pinned });
  return log.state.steps.get(key) as Step;
}

function fail(run: Run, node: CompiledNode, name: StepName, error: BridleError): Step {
  if (error.code === 'internal') run.services.onError(error, run.log.header.id);
  cancelUnfinished(run, `${name.key}/`);
  const refused = error.delivery === 'refused' || undefined;
  const handled = node.catchesErrors || node.isCalled || undefined;
  run.log.record({ type: 'step.failed', ...name, error: error.toJSON(), refused, handled });
  return run.log.state.steps.get(name.key) as Step;
}

/** Records that a step will be tried again, with what failed inside it. False if that would repeat a write. */
function planRetry({ run, node, state, hasOpenedGroup }: Attempt, error: BridleError): boolean {
  const inside = hasOpenedGroup ? [...stepsToRedo(run.log.state, state.key)] : [];
  const ended = inside.filter(({ type, end }) => type !== 'model' && end !== undefined);
  if (ended.some(({ sent }) => sent?.effect === 'write')) return false;
  const doubled = (node.policy.retry?.seconds ?? 0) * 2 ** (state.retries?.length ?? 0);
  const seconds = Math.min(Math.max(doubled, error.retryAfter ?? 0), LONGEST_BACK_OFF_SECONDS);
  const reopens = ended.length > 0 ? ended.map(({ key }) => key) : undefined;
  run.log.record({
    type: 'step.retrying',
    key: state.key,
    error: error.toJSON(),
    until: Date.now() + Math.ceil(seconds * 1000),
    reopens,
  });
  return true;
}

/** Runs a node that only computes. It gives the same result each time, so it is never retried. */
export function evaluateStep(
  { run, frame }: StepGroup,
  node: CompiledNode,
  name: StepName,
  values: Values,
): Step | undefined {
  if (!('evaluate' in node.behaviour)) return undefined;
  try {
    const now = run.replay?.timeOf(name.key) ?? Date.now();
    return succeed(run, name, node.behaviour.evaluate(node.plan, { values, now }, frame));
  } catch (error) {
    return fail(run, node, name, toBridleError(error));
  }
}

/**
 * Runs a node, with its retries and timeout, unless the journal says how it ended. It resolves with the step once that
 * has succeeded or failed, and rejects if it is left unfinished: with `Parked`, or with what interrupted it.
 */
export async function runStep(
  group: StepGroup,
  node: CompiledNode,
  name: StepName,
  values: Values,
  asked?: Json,
): Promise<Step> {
  const { run } = group;
  const { behaviour, plan, policy } = node;
  const recorded = run.log.state.steps.get(name.key);
  if (recorded?.end !== undefined) return recorded;
  group.within?.signal.throwIfAborted();
  if (!recorded) run.log.record({ type: 'step.started', ...name, asked });
  if ('evaluate' in behaviour) return evaluateStep(group, node, name, values) as Step;

  const state = run.log.state.steps.get(name.key) as Step;
  const timeout = policy.timeout ?? behaviour.defaultTimeout?.(plan);
  for (;;) {
    const attempt = new Attempt(group, node, state, values);
    try {
      const lastRetry = state.retries?.at(-1);
      if (lastRetry) await attempt.sleepUntil(lastRetry.until);
      if (timeout !== undefined) attempt.limitTo(timeout);
      return succeed(run, name, await behaviour.run(plan, attempt));
    } catch (thrown) {
      if (thrown instanceof Parked) throw thrown;
      const error = toBridleError(thrown);
      // Not the step's fault, so the run goes on from the journal once the database is back.
      if (error.code === 'storage_unavailable') run.log.lost(error);
      if (run.log.failure || (group.isHalted && attempt.signal.aborted && error.delivery !== 'answered')) throw error;
      if (!error.retryable || !attempt.hasAttemptsLeft || !planRetry(attempt, error))
        return fail(run, node, name, error);
    } finally {
      attempt.close();
    }
  }
}
