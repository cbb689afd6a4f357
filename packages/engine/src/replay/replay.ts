import { BridleError, type Json, type JsonObject, Parked, type RecordedAnswer, type ReplayRequest } from '@bridle/flow';
import type { RunLog } from '../journal/run-log.ts';

/** Answers a run's requests from a recording. A recorded answer is used once, and only for the same request. */
export class Replay {
  readonly liveModel: boolean;
  /** The id of the run that was recorded. */
  readonly of: string;
  readonly #log: RunLog;
  readonly #times: Map<string, number>;
  /** By request, then by key. */
  readonly #unused = new Map<string, Map<string, RecordedAnswer>>();

  constructor(log: RunLog, { recording, liveModel }: ReplayRequest) {
    this.#log = log;
    this.liveModel = liveModel;
    this.of = recording.run;
    this.#times = new Map(Object.entries(recording.times));
    for (const answer of recording.answers)
      this.#unused.getOrInsertComputed(answer.request, () => new Map()).set(answer.key, answer);
  }

  /** When the step began in the recording; for a step that is new, when the recording did. */
  timeOf(key: string): number | undefined {
    return this.#times.get(key) ?? this.#times.values().next().value;
  }

  /** A recorded failure is thrown. Of several answers to one request, the step's own comes first. */
  find(key: string, request: string): RecordedAnswer | undefined {
    const candidates = this.#unused.get(request);
    const answer = candidates?.get(key) ?? candidates?.values().next().value;
    if (answer) candidates?.delete(answer.key);
    if (!answer?.error) return answer;
    const { code, detail, ...data } = answer.error;
    throw new BridleError(code, detail, {
      delivery: answer.refused && 'refused',
      retryable: false,
      data: data as JsonObject,
    });
  }

  /** The recorded result of any of these requests. Without one, the step's path stops. */
  result(key: string, requests: readonly string[]): Json {
    for (const request of requests) {
      const answer = this.find(key, request);
      if (answer) return answer.value ?? null;
    }
    throw this.diverge(key);
  }

  /** Stops one path as a wait would, so that the others go on and no error port is taken. */
  diverge(key: string): Parked {
    this.#log.record({ type: 'step.diverged', key });
    return new Parked();
  }
}
