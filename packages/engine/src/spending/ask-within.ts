import { setTimeout as sleep } from 'node:timers/promises';
import { type BridleError, limits, type ModelReply, type TokenUsage } from '@bridle/flow';
import type { Model, ModelRequest } from '@bridle/models';
import { limitsTokens } from './budgets.ts';
import { likelyInput, likelyOutput, lostUsage, mostInput } from './estimate.ts';
import { noteOutput, outgrew, outputToReserve } from './output-cap.ts';
import type { ModelPayer } from './payer.ts';
import type { TokenGrant, TokenMeter } from './token-meter.ts';

/** As often as a provider's own back-off tries again. */
const MOST_RETRIES = 3;

/** Asks a model, and tells `lose` what each try that gave no reply cost. */
function askCounting(model: Model, request: ModelRequest, lose: (usage: TokenUsage) => void): Promise<ModelReply> {
  const { onText, onRetry } = request;
  let sentAt = Date.now();
  let streamed = '';
  return model({
    ...request,
    onText:
      onText &&
      ((text) => {
        streamed += text;
        onText(text);
      }),
    onRetry(error, wait) {
      sentAt = Date.now() + wait;
      onRetry?.(error, wait);
    },
    onLostTry(reported) {
      lose(lostUsage(request, reported, streamed, Date.now() - sentAt));
      [sentAt, streamed] = [Date.now(), ''];
    },
  });
}

function answer(payer: ModelPayer, reply: ModelReply): ModelReply {
  try {
    payer.answer(reply);
    return reply;
  } catch (tooLarge) {
    payer.lose(reply.usage);
    throw tooLarge;
  }
}

/** A try that was lost has used its reservation, so the next needs one of its own. */
class LostTry {
  readonly error: BridleError;
  readonly wait: number;

  constructor(error: BridleError, wait: number) {
    this.error = error;
    this.wait = wait;
  }
}

/** Uses one reservation. Unless it gives a reply, it has told the payer what was spent. */
async function askOnce(payer: ModelPayer, model: Model, request: ModelRequest): Promise<ModelReply | LostTry> {
  const stop = new AbortController();
  let isLost = false;
  const onRetry = (error: BridleError, wait: number): void =>
    isLost ? stop.abort(new LostTry(error, wait)) : request.onRetry?.(error, wait);
  try {
    const signal = AbortSignal.any([request.signal, stop.signal]);
    const reply = await askCounting(model, { ...request, signal, onRetry }, (usage) => {
      isLost = true;
      payer.lose(usage);
    });
    // A provider that reports nothing would never reach the budget.
    const { input = likelyInput(request), output = likelyOutput(reply, request) } = reply.usage;
    return { ...reply, usage: { ...reply.usage, input, output } };
  } catch (error) {
    if (!isLost) payer.lose({});
    if (stop.signal.aborted) return stop.signal.reason;
    throw error;
  }
}

/**
 * Asks a model within the payer's budgets, and has it record the answer and every token that was spent. `before` is the
 * usage of the same agent's last step.
 */
export async function askWithin(
  meter: TokenMeter,
  payer: ModelPayer,
  model: Model,
  request: ModelRequest,
  before?: TokenUsage,
): Promise<ModelReply> {
  const { signal, options } = request;
  const budgets = await payer.budgets();
  let needsMore = false;
  const reserve = (): Promise<TokenGrant | undefined> => {
    const output = (left: number): number => outputToReserve(request, needsMore, left);
    const claim = { mostInput: mostInput(request, before), likelyInput: likelyInput(request), output };
    return meter.reserve(payer, budgets, claim, signal);
  };
  for (let retries = 0; ; ) {
    const grant = limitsTokens(budgets) && (await reserve());
    if (!grant) return answer(payer, await askCounting(model, request, (usage) => payer.lose(usage)));

    const outcome = await askOnce(payer, model, { ...request, outputLimit: grant.output })
      .then((reply) => {
        if (reply instanceof LostTry) return reply;
        noteOutput(request, reply);
        const isCut = outgrew(grant.output, reply, options);
        const failure = isCut && grant.cutShort();
        if (!failure && !(isCut && grant.output < limits.budgetedOutputTokens)) return answer(payer, reply);
        payer.lose(reply.usage);
        if (failure) throw failure;
        return undefined;
      })
      .finally(grant.release);
    if (outcome === undefined) {
      needsMore = true;
      payer.restart();
    } else if (outcome instanceof LostTry) {
      if (retries++ === MOST_RETRIES) throw outcome.error;
      request.onRetry?.(outcome.error, outcome.wait);
      await sleep(outcome.wait, undefined, { signal }).catch(() => signal.throwIfAborted());
    } else return outcome;
  }
}
