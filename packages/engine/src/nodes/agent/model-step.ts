import { type ModelReply, Parked, SCRIPTED_PROVIDER, splitModelId, toBridleError } from '@bridle/flow';
import type { ModelRequest } from '@bridle/models';
import type { Attempt } from '../../attempt.ts';
import type { CompiledNode } from '../../compile.ts';
import { digest, modelRequests } from '../../replay/requests.ts';
import { askWithin } from '../../spending/budgets.ts';

const setups = new WeakMap<CompiledNode, string>();

/** In a replay, what the model answered to the same request. A script is part of the draft, and is simply played. */
function replayedReply({ run: { replay, log }, state }: Attempt, key: string, modelId: string): ModelReply | undefined {
  if (!replay || splitModelId(modelId).provider === SCRIPTED_PROVIDER) return undefined;
  const request = [...modelRequests(log.state.steps, state.key).values()].at(-1) as string;
  const reply = replay.find(key, request)?.reply;
  if (reply) return { ...reply, usage: {} };
  if (replay.liveModel) return undefined;
  throw replay.diverge(key);
}

async function ask({ run }: Attempt, modelId: string, request: ModelRequest): Promise<ModelReply> {
  const model = await run.services.models(run.log.header.owner, modelId);
  if (splitModelId(modelId).provider === SCRIPTED_PROVIDER) return model(request);
  return askWithin(await run.services.meter.check(run.log, run.flow.entrance.budget), model, request);
}

/** Asks the model for one step, unless the journal has its answer. */
export async function modelStep(
  attempt: Attempt,
  key: string,
  modelId: string,
  request: Omit<ModelRequest, 'signal'>,
): Promise<ModelReply> {
  const { run, signal, state } = attempt;
  const recorded = run.log.state.steps.get(key)?.reply;
  if (recorded) return recorded;

  signal.throwIfAborted();
  const { node } = state;
  const last = request.messages.at(-1);
  const isFirst = key === `${state.key}/1` && last?.role === 'user';
  const told = isFirst && {
    setup: setups.getOrInsertComputed(attempt.node, () =>
      digest(modelId, request.tools, request.output, request.options),
    ),
    instructions: request.instructions,
    prompt: last.text,
    recalled: request.messages.length - 1 || undefined,
  };
  attempt.record({ type: 'model.started', key, node, parent: state.key, model: modelId, ...told });
  // Streaming costs more, so it is for runs that someone watches or is about to.
  const streams = run.log.isWatched || run.log.header.trigger === 'test';
  let streamed = '';
  const onText = (text: string): void => {
    streamed += text;
    run.log.streamText({ type: 'model.text', at: Date.now(), key, node, text, upTo: streamed.length });
  };
  try {
    const reply =
      replayedReply(attempt, key, modelId) ??
      (await ask(attempt, modelId, {
        ...request,
        signal,
        onText: streams ? onText : undefined,
        onRetry: (error, wait) =>
          attempt.record({ type: 'step.retrying', key, error: error.toJSON(), until: Date.now() + wait }),
      }));
    attempt.record({ type: 'model.answered', key, reply });
    return reply;
  } catch (thrown) {
    if (thrown instanceof Parked) throw thrown;
    const error = toBridleError(thrown);
    if (!attempt.group.isHalted) attempt.record({ type: 'step.failed', key, node, error: error.toJSON() });
    else if (streamed) attempt.record({ type: 'model.stopped', key, text: streamed });
    throw error;
  }
}
