import type { StreamEvent } from '@bridle/flow';
import { ApiError } from './api-error.ts';
import { backOff, readEvents, streamProgress } from './transport.ts';

/** A way to a run's events. */
export interface RunSource {
  /** Opens the stream. The headers say where the last one left off. */
  open(headers: Record<string, string>): Promise<Response>;
  /** A stream that is open already. */
  first?: Response;
  signal?: AbortSignal;
  /** Whether the server ends the stream when the run waits. */
  endsWhenParked?: boolean;
  /** What to throw when the stream keeps breaking off. Without it, one that closes in order is always rejoined. */
  lost?: ApiError;
}

/** A run's events, each of them once. A connection that drops is rejoined where it left off. */
export async function* followRun({
  open,
  first,
  signal,
  endsWhenParked,
  lost,
}: RunSource): AsyncGenerator<StreamEvent> {
  const progress = streamProgress();
  let last: StreamEvent | undefined;
  for (let failures = 0, response = first; ; failures++, response = undefined) {
    let failure: unknown = lost;
    try {
      for await (last of readEvents<StreamEvent>(response ?? (await open(progress.headers)), progress)) {
        failures = 0;
        yield last;
        if (last.type === 'run.ended') return;
      }
    } catch (error) {
      if (!lost || signal?.aborted || error instanceof ApiError) failure = error;
    }
    if (endsWhenParked && last?.type === 'run.parked') return;
    await backOff(failures, signal, failure);
  }
}
