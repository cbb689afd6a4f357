import { limits, type ModelOptions, type ModelReply, toBridleError } from '@bridle/flow';
import type { Model, ModelRequest } from '@bridle/models';

/** No model's own cap is lower. */
const LEAST_CEILING = 1024;
/** What providers answer to a cap that is too high. Some count the whole of it against their rate limit. */
const capRefusals = new Set(['model_rate_limited', 'model_rejected', 'model_context_exceeded']);

const refusedAmple = new WeakSet<Model>();
/** By an agent's list of tools, which is the same for all its steps: how long its last reply was. */
const lastOutputs = new WeakMap<object, number>();

function reasons({ reasoning }: ModelOptions): boolean {
  return reasoning !== undefined && reasoning !== 'none';
}

/**
 * Chooses the output that each try at one step reserves. A budget with plenty to spare gives all that a model could write.
 * Otherwise that would let few steps run at once, so a step first gets what nearly all need, and the rest if it is cut.
 */
export class OutputCap {
  readonly #model: Model;
  readonly #request: ModelRequest;
  #needsMore = false;
  #isAmple = false;

  constructor(model: Model, request: ModelRequest) {
    this.#model = model;
    this.#request = request;
  }

  /** Of what the budgets have `left`, a step can take what is `spare` and still leave half to others. */
  choose(left: number, spare: number): number {
    const { options, tools, onText } = this.#request;
    const { maxTokens } = options;
    if (maxTokens !== undefined && !reasons(options)) return Math.min(left, maxTokens);
    const most = Math.max(limits.budgetedOutputTokens, maxTokens ?? 0);
    this.#isAmple = spare >= most && !refusedAmple.has(this.#model);
    // Reasoning is long, and streamed text cannot be taken back.
    const usual = reasons(options) || onText ? limits.reservedLongTokens : limits.reservedTokens;
    const first = Math.max(usual + (maxTokens ?? 0), 2 * (lastOutputs.get(tools) ?? 0));
    // Where two such steps would not fit side by side, holding back gains nothing.
    return Math.min(left, most, this.#isAmple || this.#needsMore || left < 2 * first ? left : first);
  }

  /** Whether a failure may be due to an ample cap. The model gets none from then on. */
  givesWayTo(error: unknown): boolean {
    const isRefused = this.#isAmple && capRefusals.has(toBridleError(error).code);
    if (isRefused) refusedAmple.add(this.#model);
    return isRefused;
  }

  /** Notes a reply, and says whether the `reserved` output cut it short, and not the agent's cap or the model's own. */
  wasOutgrown(reserved: number, { finish, usage: { output } }: ModelReply): boolean {
    const { options, tools } = this.#request;
    const { maxTokens } = options;
    lastOutputs.set(tools, output ?? 0);
    // A provider's count may fall a little short of the cap that stopped it.
    const isOwnCap = output !== undefined && output >= LEAST_CEILING && output < 0.9 * reserved;
    if (finish !== 'length' || isOwnCap) return false;
    // Some providers add reasoning to the agent's cap.
    const isOutgrown =
      maxTokens === undefined || reserved < maxTokens || (reasons(options) && (output ?? reserved) > maxTokens);
    this.#needsMore ||= isOutgrown;
    return isOutgrown;
  }
}
