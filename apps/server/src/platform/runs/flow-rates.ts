import { BridleError } from '@bridle/flow';

const MINUTE_MILLISECONDS = 60_000;

/** Holds each flow that has a `rate` to that many runs in any 60 seconds. */
export class FlowRates {
  /** By flow, when its latest runs began, the oldest first. */
  readonly #starts = new Map<string, number[]>();

  assertCapacity(flowId: string, rate: number, now: number = performance.now()): void {
    const oldest = this.#starts.get(flowId)?.at(-rate);
    if (oldest === undefined || oldest + MINUTE_MILLISECONDS <= now) return;
    const retryAfter = Math.ceil((oldest + MINUTE_MILLISECONDS - now) / 1000);
    const detail = `This flow is at its limit of ${rate} runs a minute (rate). Try again in ${retryAfter} s.`;
    throw new BridleError('rate_limited', detail, { retryAfter, data: { limit: 'rate' } });
  }

  count(flowId: string, rate: number, now: number = performance.now()): void {
    const starts = this.#starts.getOrInsertComputed(flowId, () => []);
    if (starts.push(now) >= 2 * rate) starts.splice(0, starts.length - rate);
  }
}
