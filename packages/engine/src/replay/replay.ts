import {
  BridleError,
  type FileValue,
  type JsonObject,
  type RecordedAnswer,
  type ReplayRequest,
  type RunError,
} from '@bridle/flow';
import { Parked } from '@bridle/tools';
import type { RunLog } from '../journal/run-log.ts';

/** What to throw for an answer that is a failure. */
export function failureOf({ error, refused }: RecordedAnswer): BridleError {
  const { code, detail, ...data } = error as RunError;
  return new BridleError(code, detail, { delivery: refused && 'refused', retryable: false, data: data as JsonObject });
}

/** Answers a run's requests from a recording. A recorded answer is used once, and only for the same request. */
export class Replay {
  readonly liveModel: boolean;
  /** The id of the run that was recorded. */
  readonly of: string;
  /** What its agents may have had from their memory. */
  readonly recalledFiles: readonly FileValue[];
  readonly #log: RunLog;
  readonly #times: Map<string, number>;
  readonly #seeds: Map<string, string>;
  readonly #answeredKeys: Set<string>;
  /** By request, then by key. */
  readonly #unused = new Map<string, Map<string, RecordedAnswer>>();
  #cause: string | undefined;

  constructor(log: RunLog, { recording, liveModel }: ReplayRequest) {
    this.#log = log;
    this.liveModel = liveModel;
    this.of = recording.run;
    this.recalledFiles = recording.files ?? [];
    this.#times = new Map(Object.entries(recording.times));
    this.#seeds = new Map(Object.entries(recording.seeds ?? {}));
    this.#answeredKeys = new Set(recording.answers.map(({ key }) => key));
    for (const answer of recording.answers)
      this.#unused.getOrInsertComputed(answer.request, () => new Map()).set(answer.key, answer);
  }

  /** When the step began in the recording; for a step that is new, when the recording did. */
  timeOf(key: string): number | undefined {
    return this.#times.get(key) ?? this.#times.values().next().value;
  }

  /** The seed of the step's random numbers. One that drew none in the recording gets the same in every replay. */
  seedOf(key: string): string {
    return this.#seeds.get(key) ?? `${this.of}/${key}`;
  }

  /** Whether the recorded step of this key got an answer, to whatever request. */
  hasAnswerAt(key: string): boolean {
    return this.#answeredKeys.has(key);
  }

  /** Uses up an answer to a request. Of several, the step's own comes first. */
  take(key: string, request: string): RecordedAnswer | undefined {
    const candidates = this.#unused.get(request);
    const answer = candidates?.get(key) ?? candidates?.values().next().value;
    if (answer) candidates?.delete(answer.key);
    return answer;
  }

  /** The same, but a recorded failure is thrown. */
  find(key: string, request: string): RecordedAnswer | undefined {
    const answer = this.take(key, request);
    if (answer?.error) throw failureOf(answer);
    return answer;
  }

  /** Keeps the first known reason why the replay parts from its recording, for its error. */
  noteCause(cause: string | undefined): void {
    this.#cause ??= cause;
  }

  /** Stops one path as a wait would, so that the others go on and no error port is taken. */
  diverge(key: string, cause?: string): Parked {
    this.noteCause(cause);
    this.#log.record({ type: 'step.diverged', key });
    return new Parked();
  }

  /** The error of a replay in which a path has stopped. */
  divergence(): RunError {
    const node = this.#log.state.unfinished.values().find(({ status }) => status === 'diverged')?.node;
    const detail =
      this.#cause ?? `"${node}" made a request that the recorded run did not, so the replay stopped there.`;
    return { code: 'diverged', detail, node };
  }
}
