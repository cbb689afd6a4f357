import { type BridleError, limits, type ModelReply, type TokenUsage } from '@bridle/flow';
import type { Model, ModelRequest } from '@bridle/models';
import { limitsTokens } from './budgets.ts';
import { likelyInput, likelyOutput, lostUsage, mostInput } from './estimate.ts';
import { OutputCap } from './output-cap.ts';
import type { ModelPayer, WorkspaceModel } from './payer.ts';
import type { TokenClaim, TokenGrant, TokenMeter } from './token-meter.ts';

/** Asks a model, and tells `lose` what each try that gave no reply cost. */
function askCounting(model: Model, request: ModelRequest, lose: (usage: TokenUsage) => void): Promise<ModelReply> {
  const { onText, onTry, renewLimit } = request;
  let { outputLimit } = request;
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
    onTry() {
      sentAt = Date.now();
      onTry?.();
    },
    onLostTry: (reported) => lose(lostUsage({ ...request, outputLimit }, reported, streamed, Date.now() - sentAt)),
    async renewLimit() {
      outputLimit = await renewLimit?.();
      return outputLimit;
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

/** Makes each try within a reservation of its own. It gives nothing if the step needs one of another size. */
async function askReserving(
  payer: ModelPayer,
  model: Model,
  request: ModelRequest,
  cap: OutputCap,
  reserve: () => Promise<TokenGrant | undefined>,
): Promise<ModelReply | undefined> {
  let grant: TokenGrant | undefined;
  async function renewLimit(): Promise<number | undefined> {
    grant = await reserve();
    return grant?.output;
  }
  function lose(usage: TokenUsage): void {
    payer.lose(usage);
    grant?.release();
    grant = undefined;
  }
  function onRetry(error: BridleError, wait: number): void {
    // No wait helps a cap that is above the rate limit.
    if (grant && cap.givesWayTo(error)) throw error;
    request.onRetry?.(error, wait);
  }

  const asked = { ...request, outputLimit: await renewLimit(), renewLimit, onRetry };
  const given = await askCounting(model, asked, lose).catch((error) => {
    if (!grant) throw error;
    lose({});
    if (!cap.givesWayTo(error)) throw error;
  });
  if (!given) return undefined;
  if (!grant) return answer(payer, given);
  // A provider that reports nothing would never reach the budget.
  const { input = likelyInput(request), output = Math.min(likelyOutput(given), grant.output) } = given.usage;
  const reply = { ...given, usage: { input, output } };
  if (cap.wasOutgrown(grant.output, given)) {
    const failure = grant.cutShort();
    if (failure || grant.output < limits.budgetedOutputTokens) {
      lose(reply.usage);
      if (failure) throw failure;
      return undefined;
    }
  }
  try {
    return answer(payer, reply);
  } finally {
    grant.release();
  }
}

/**
 * Asks a model within the payer's budgets, and has it record the answer and every token that was spent. The first
 * `recalled` messages are from earlier runs.
 */
export async function askWithin(
  meter: TokenMeter,
  payer: ModelPayer,
  model: WorkspaceModel,
  request: ModelRequest,
  recalled = request.messages.length,
): Promise<ModelReply> {
  const budgets = await payer.budgets();
  if (!limitsTokens(budgets)) {
    const reply = answer(payer, await askCounting(model, request, (usage) => payer.lose(usage)));
    // It reserved nothing, so a cap that was set meanwhile learns of its tokens only once they are stored.
    if (model.sharedProvider && limitsTokens(await payer.budgets())) await payer.commit();
    return reply;
  }

  const cap = new OutputCap(model, request);
  const claim: TokenClaim = {
    mostInput: mostInput(request, recalled),
    likelyInput: likelyInput(request),
    output: (left, spare) => cap.choose(left, spare),
  };
  const reserve = (): Promise<TokenGrant | undefined> => meter.reserve(payer, budgets, claim, request.signal);
  for (;;) {
    const reply = await askReserving(payer, model, request, cap, reserve);
    if (reply) return reply;
    payer.restart();
  }
}
