import { type BridleError, type Json, Parked, type Step, toBridleError } from '@bridle/flow';
import { Attempt } from './attempt.ts';
import type { CompiledNode } from './compile.ts';
import type { Outcome } from './nodes/node-behaviour.ts';
import type { Run } from './run.ts';

/** Where a node runs. */
export interface Place {
  key: string;
  /** What its templates read. */
  values: Readonly<Record<string, Json>>;
  /** The agent that asked for it, and with what. */
  caller?: Attempt;
  asked?: Json;
}

const LONGEST_BACK_OFF_SECONDS = 86_400;

function succeed(run: Run, { id: node }: CompiledNode, key: string, { value, port, responds }: Outcome): Step {
  run.log.record({ type: 'step.succeeded', key, node, value, port, responds });
  return run.log.state.steps.get(key) as Step;
}

function fail(run: Run, { id: node }: CompiledNode, key: string, error: BridleError): Step {
  if (error.code === 'internal') run.services.onError(error, run.log.header.id);
  run.log.record({
    type: 'step.failed',
    key,
    node,
    error: error.toJSON(),
    refused: error.delivery === 'refused' || undefined,
  });
  return run.log.state.steps.get(key) as Step;
}

function backOffSeconds({ policy }: CompiledNode, state: Step, error: BridleError): number {
  const doubled = (policy.retry?.seconds ?? 0) * 2 ** (state.retries?.length ?? 0);
  return Math.min(Math.max(doubled, error.retryAfter ?? 0), LONGEST_BACK_OFF_SECONDS);
}

/** Runs a node that only computes. It gives the same result each time, so it is never retried. */
export function evaluateStep(run: Run, node: CompiledNode, { key, values }: Place): Step | undefined {
  if (!('evaluate' in node.behaviour)) return undefined;
  try {
    return succeed(run, node, key, node.behaviour.evaluate(node.plan, { values, now: Date.now() }, run));
  } catch (error) {
    return fail(run, node, key, toBridleError(error));
  }
}

/**
 * Runs a node, with its retries and timeout, unless the journal says how it ended. It resolves with the step once that
 * has succeeded or failed, and rejects if it is left unfinished: with `Parked`, or with what interrupted it.
 */
export async function runStep(run: Run, node: CompiledNode, place: Place): Promise<Step> {
  const { key, values, caller, asked } = place;
  const { behaviour, plan, policy } = node;
  const recorded = run.log.state.steps.get(key);
  if (recorded?.end !== undefined) return recorded;
  if ('evaluate' in behaviour) return evaluateStep(run, node, place) as Step;

  caller?.signal.throwIfAborted();
  if (!recorded) run.log.record({ type: 'step.started', key, node: node.id, parent: caller?.state.key, asked });
  const state = run.log.state.steps.get(key) as Step;
  const timeout = policy.timeout ?? behaviour.defaultTimeout?.(plan);
  for (;;) {
    const attempt = new Attempt(run, node, state, values, caller);
    try {
      const lastRetry = state.retries?.at(-1);
      if (lastRetry) await attempt.sleepUntil(lastRetry.until);
      if (timeout !== undefined) attempt.limitTo(timeout);
      return succeed(run, node, key, await behaviour.run(plan, attempt));
    } catch (thrown) {
      if (thrown instanceof Parked) throw thrown;
      const error = toBridleError(thrown);
      const isInterrupted = run.isHalted || caller?.signal.aborted === true;
      if (run.log.failure || (isInterrupted && attempt.signal.aborted && error.delivery !== 'answered')) throw error;
      if (isInterrupted || !error.retryable || !attempt.hasAttemptsLeft) return fail(run, node, key, error);
      const until = Date.now() + Math.ceil(backOffSeconds(node, state, error) * 1000);
      run.log.record({ type: 'step.retrying', key, error: error.toJSON(), until });
    } finally {
      attempt.close();
    }
  }
}
