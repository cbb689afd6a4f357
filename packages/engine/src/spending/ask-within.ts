import { limits, type ModelReply, type TokenUsage } from '@bridle/flow';
import type { Model, ModelRequest } from '@bridle/models';
import { limitsTokens } from './budgets.ts';
import { likelyInput, likelyOutput, lostUsage, mostInput } from './estimate.ts';
import { noteOutput, outgrew, outputToReserve } from './output-cap.ts';
import type { ModelPayer } from './payer.ts';
import type { TokenGrant, TokenMeter } from './token-meter.ts';

/** Asks a model, and tells `lose` what each try that gave no reply cost. */
function askCounting(model: Model, request: ModelRequest, lose: (usage: TokenUsage) => void): Promise<ModelReply> {
  const { onText, onRetry, renewLimit } = request;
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
    onRetry(error, wait) {
      sentAt = Date.now() + wait;
      onRetry?.(error, wait);
    },
    onLostTry: (reported) => lose(lostUsage({ ...request, outputLimit }, reported, streamed, Date.now() - sentAt)),
    async renewLimit() {
      outputLimit = await renewLimit?.();
      sentAt = Date.now();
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

/** Makes each try within a reservation of its own. It gives nothing if the answer needs a larger one. */
async function askReserving(
  payer: ModelPayer,
  model: Model,
  request: ModelRequest,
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

  const asked = { ...request, outputLimit: await renewLimit(), renewLimit };
  const given = await askCounting(model, asked, lose).catch((error) => {
    if (grant) lose({});
    throw error;
  });
  if (!grant) return answer(payer, given);
  // A provider that reports nothing would never reach the budget.
  const { input = likelyInput(request), output = Math.min(likelyOutput(given), grant.output) } = given.usage;
  const reply = { ...given, usage: { input, output } };
  noteOutput(request, reply);
  if (outgrew(grant.output, reply, request.options)) {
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
  const budgets = await payer.budgets();
  if (!limitsTokens(budgets)) return answer(payer, await askCounting(model, request, (usage) => payer.lose(usage)));

  const input = { mostInput: mostInput(request, before), likelyInput: likelyInput(request) };
  for (let needsMore = false; ; needsMore = true) {
    const claim = { ...input, output: (left: number) => outputToReserve(request, needsMore, left) };
    const reply = await askReserving(payer, model, request, () => meter.reserve(payer, budgets, claim, request.signal));
    if (reply) return reply;
    payer.restart();
  }
}
