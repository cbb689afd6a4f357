import type { Cluster } from '@bridle/engine';
import type { Vitals } from '@bridle/store';
import { inTime } from '../in-time.ts';

/** Why a process should get no calls. */
export type Hindrance = 'draining' | 'database_unreachable' | 'commits_failing' | 'lease_lapsed';

/** However many ask, the database is asked no more often than this. */
const FRESH_MILLISECONDS = 500;
/** Under the second that a Kubernetes probe waits by default. */
const PATIENCE_MILLISECONDS = 900;
/** Longer than the engine's pause between tries, so that readiness does not flap while commits keep failing. */
const DISTRUST_MILLISECONDS = 3000;

/** Whether this process can take runs. It asks the database only when it is asked itself. */
export class Readiness {
  isDraining = false;
  readonly #vitals: Pick<Vitals, 'tryRead' | 'tryWrite'>;
  readonly #cluster: Pick<Cluster, 'assertLease'>;
  /** Set while the last commit has failed. */
  #failure: { distrustedUntil: number } | undefined;
  #reached: Promise<boolean | undefined> | undefined;

  constructor(vitals: Pick<Vitals, 'tryRead' | 'tryWrite'>, cluster: Pick<Cluster, 'assertLease'>) {
    this.#vitals = vitals;
    this.#cluster = cluster;
  }

  committed(failure: string | undefined): void {
    this.#failure = failure === undefined ? undefined : { distrustedUntil: performance.now() + DISTRUST_MILLISECONDS };
  }

  async hindrance(): Promise<Hindrance | undefined> {
    if (this.isDraining) return 'draining';
    this.#reached ??= this.#probe();
    if (!(await this.#reached)) return 'database_unreachable';
    try {
      this.#cluster.assertLease();
    } catch {
      return 'lease_lapsed';
    }
    return this.#failure && 'commits_failing';
  }

  /** The next one begins only after this has settled, so that a database which hangs gathers no queue of them. */
  #probe(): Promise<boolean | undefined> {
    const read = this.#vitals.tryRead().then(() => true);
    const whole = read.then(() => this.#tryWriting()).catch(() => undefined);
    void whole.then(() => setTimeout(() => (this.#reached = undefined), FRESH_MILLISECONDS).unref());
    const reached = inTime(PATIENCE_MILLISECONDS, read).catch(() => undefined);
    return inTime(PATIENCE_MILLISECONDS, whole).then(() => reached);
  }

  /** A process that is not ready gets no runs whose commits could show that it has recovered. */
  async #tryWriting(): Promise<void> {
    const failure = this.#failure;
    if (!failure || performance.now() < failure.distrustedUntil) return;
    await this.#vitals.tryWrite();
    if (this.#failure === failure) this.#failure = undefined;
  }
}
