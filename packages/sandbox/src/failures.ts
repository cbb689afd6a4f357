import { BridleError, finalFailure } from '@bridle/flow';

/** No worker could be had, so nothing ran. */
export function unavailable(reason: string): BridleError {
  return new BridleError('python_unavailable', `Python is not available: ${reason}.`, { delivery: 'unsent' });
}

/** The call's signal was aborted. A `BridleError` given as its reason keeps its code and words. */
export function cancelled(signal: AbortSignal, delivery?: 'unsent'): BridleError {
  return signal.reason instanceof BridleError
    ? signal.reason.with({ delivery })
    : new BridleError('cancelled', 'The Python call was cancelled.', { delivery, retryable: false });
}

/** The interpreter stopped in the middle of a call. */
export function crashed(reason: string): BridleError {
  return finalFailure('python_crashed', `Python was stopped: ${reason}.`);
}

export function busy(detail: string): BridleError {
  return new BridleError('python_busy', `${detail} Try again shortly.`, { delivery: 'unsent', retryAfter: 1 });
}
