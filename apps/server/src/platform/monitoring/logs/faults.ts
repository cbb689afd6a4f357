import type { Logger } from 'pino';
import { describeError, type ErrorDescription } from './describe-error.ts';

const GATHER_MILLISECONDS = 10_000;
const MOST_KINDS = 100;
const MOST_RUNS = 20;

interface Gathered {
  error: ErrorDescription;
  title: string;
  times: number;
  runs: Set<string>;
}

/** An outage is one fault, whichever query met it. Any other is known by where it was thrown. */
function kindOf({ type, code, stack, cause }: ErrorDescription): string {
  return `${type} ${code} ${cause ? kindOf(cause) : code ? '' : stack?.[0]}`;
}

/** Logs a fault at once, and its repeats as one line every ten seconds. */
export class Faults {
  readonly #logger: Logger;
  readonly #recent = new Map<string, Gathered>();
  #timer: NodeJS.Timeout | undefined;

  constructor(logger: Logger) {
    this.#logger = logger;
  }

  report(title: string, thrown: unknown, run?: string): void {
    const error = describeError(thrown);
    const own = `${title} ${kindOf(error)}`;
    const kind = this.#recent.has(own) || this.#recent.size < MOST_KINDS ? own : 'others';
    const earlier = this.#recent.get(kind);
    this.#timer ??= setTimeout(() => this.flush(), GATHER_MILLISECONDS).unref();
    if (earlier) {
      earlier.times++;
      if (run && earlier.runs.size < MOST_RUNS) earlier.runs.add(run);
    } else {
      this.#recent.set(kind, { error, title, times: 0, runs: new Set() });
      this.#logger.error({ run, error }, title);
    }
  }

  /** Logs the repeats so far. A fault that had none is forgotten, and logged whole when it comes again. */
  flush(): void {
    clearTimeout(this.#timer);
    for (const [kind, gathered] of this.#recent) {
      const { error, title, times, runs } = gathered;
      if (times === 0) this.#recent.delete(kind);
      else this.#logger.error({ times, runs: [...runs], error }, `${title} repeated`);
      gathered.times = 0;
      runs.clear();
    }
    this.#timer = this.#recent.size > 0 ? setTimeout(() => this.flush(), GATHER_MILLISECONDS).unref() : undefined;
  }
}
