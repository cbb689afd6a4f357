import type { Json, JsonObject } from './json/json.ts';

/**
 * What became of a call that failed.
 * - `refused`: Bridle would not send it. Free, and never retried.
 * - `unsent`: nothing reached the other side. Free, and safe to retry, even a write.
 * - `answered`: the other side replied, so the outcome is known. Not for a 2xx reply that cannot be read to its end.
 *
 * A write that fails with none of these may or may not have happened.
 */
export type Delivery = 'refused' | 'unsent' | 'answered';

/** A failure as it is recorded, and as steps, models and callers see it. */
export interface RunError {
  code: string;
  detail: string;
  /** The node that failed the run. */
  node?: string;
  /** The HTTP status and body that a tool was answered with. */
  status?: number;
  body?: Json;
  /** Set on an attempt at a write that got no reply, and so may have happened. */
  inDoubt?: boolean;
  /** Where a Python tool or a code node raised. */
  traceback?: string;
  line?: number;
}

export interface BridleErrorOptions {
  delivery?: Delivery;
  /** Whether trying again could help. True unless the call was refused. */
  retryable?: boolean;
  /** Seconds that the other side asked us to wait. */
  retryAfter?: number;
  /** More fields for the recorded error or the HTTP problem. */
  data?: JsonObject;
  cause?: unknown;
}

/** A failure with a stable `code` and a message that names the cause and the remedy. */
export class BridleError extends Error {
  override readonly name: string = 'BridleError';
  readonly code: string;
  readonly delivery: Delivery | undefined;
  readonly retryable: boolean;
  readonly retryAfter: number | undefined;
  readonly data: JsonObject | undefined;

  constructor(code: string, detail: string, options: BridleErrorOptions = {}) {
    super(detail, { cause: options.cause });
    this.code = code;
    this.delivery = options.delivery;
    this.retryable = options.retryable ?? options.delivery !== 'refused';
    this.retryAfter = options.retryAfter;
    this.data = options.data;
  }

  /** The same failure with some options, or its wording, changed. */
  with(changes: BridleErrorOptions, detail: string = this.message): BridleError {
    const { delivery, retryable, retryAfter, data, cause } = this;
    return new BridleError(this.code, detail, { delivery, retryable, retryAfter, data, cause, ...changes });
  }

  toJSON(): RunError {
    return { ...this.data, code: this.code, detail: this.message };
  }
}

/** A call that is not sent, costs nothing and is not retried. */
export function refusal(code: string, detail: string): BridleError {
  return new BridleError(code, detail, { delivery: 'refused' });
}

/** A failure that trying again would only repeat. */
export function finalFailure(code: string, detail: string, data?: JsonObject): BridleError {
  return new BridleError(code, detail, { retryable: false, data });
}

/** Anything thrown, as a `BridleError`. */
export function toBridleError(error: unknown): BridleError {
  if (error instanceof BridleError) return error;
  return new BridleError('internal', error instanceof Error ? error.message : String(error), { cause: error });
}

/** What `work` gives, or undefined if it throws. For a failure whose cause nobody needs. */
export function orUndefined<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
