import { hash } from 'node:crypto';
import { type Engine, type LiveRun, newRunId, type RunHeader, type StreamItem } from '@bridle/engine';
import { BridleError, type Json, limits, type RunCircumstances, type RunOrigin, type Step } from '@bridle/flow';
import { isLiveTrigger } from '@bridle/flow/api';
import type { Store } from '@bridle/store';
import type { Runnable } from './flow-library.ts';
import { FlowRates } from './flow-rates.ts';

export interface RunRequest extends Pick<RunHeader, 'owner' | 'trigger' | 'keyId' | 'customer' | 'conversation'> {
  input: Json;
  circumstances?: RunCircumstances;
  idempotencyKey?: string;
  keyNeverExpires?: boolean;
  /** A repeated key gives the earlier run even if the input differs. */
  keyAloneCounts?: boolean;
  /** The runs a minute of one entrance, which hold beside the flow's own rate. */
  ownRate?: { key: string; runs: number };
  origin?: RunOrigin;
  /** Steps that it takes over from the run that it is based on. */
  reused?: readonly Step[];
  /** Watches a new run from its first event, until this aborts. */
  watchUntil?: AbortSignal;
}

/** `live` is absent when an `Idempotency-Key` named a run that had started before. */
export interface StartedRun {
  id: string;
  live?: LiveRun;
  events?: AsyncGenerator<StreamItem[]>;
}

/** Starts runs: once for each `Idempotency-Key`. */
export class RunStarter {
  /** Disabled accounts. A request of theirs may have been authorised before they were. */
  barredOwners: ReadonlySet<string> = new Set();
  readonly #store: Store;
  readonly #engine: Engine;
  readonly #rates = new FlowRates();
  /** The keys whose runs may not be on disk yet. */
  readonly #starting = new Map<string, Promise<unknown>>();

  constructor(store: Store, engine: Engine) {
    this.#store = store;
    this.#engine = engine;
  }

  /** Refuses a call to an endpoint that could not start a run now. */
  assertRoom({ flowId, compiled }: Runnable, owner: string): void {
    const { rate } = compiled.entrance;
    if (rate && flowId) this.#rates.assertRoom(flowId, rate);
    this.#engine.room.assertRoom(owner);
  }

  async start(flow: Runnable, request: RunRequest): Promise<StartedRun> {
    const { flowId } = flow;
    const { idempotencyKey: key } = request;
    if (flowId === undefined || key === undefined) return this.#startNew(flow, request);

    const slot = `${flowId}/${key}`;
    for (let earlier = this.#starting.get(slot); earlier; earlier = this.#starting.get(slot)) await earlier;
    const started = this.#startOnce(flow, request, flowId, key);
    const stored = started.then(({ live }) => live?.run.log.commit());
    const free = (): boolean => this.#starting.delete(slot);
    this.#starting.set(slot, stored.then(free, free));
    return started;
  }

  async #startOnce(flow: Runnable, request: RunRequest, flowId: string, key: string): Promise<StartedRun> {
    const { owner, input, circumstances, customer, conversation } = request;
    const fingerprint = hash(
      'sha256',
      request.keyAloneCounts
        ? ''
        : JSON.stringify([input, circumstances?.query, circumstances?.history, customer, conversation]),
      'base64url',
    );
    const since = request.keyNeverExpires ? 0 : Date.now() - limits.idempotencySeconds * 1000;
    const earlier = await this.#store.of(owner).runs.byIdempotencyKey(flowId, key, since);
    if (!earlier) return this.#startNew(flow, request, { key, fingerprint });
    if (earlier.fingerprint === fingerprint) return { id: earlier.id };
    const detail = 'This Idempotency-Key was used with another body, query, customer or conversation. Use a new key.';
    throw new BridleError('idempotency_mismatch', detail);
  }

  async #startNew(flow: Runnable, request: RunRequest, idempotency?: RunHeader['idempotency']): Promise<StartedRun> {
    const { definitionId, dependenciesId, compiled, flowId, version } = flow;
    const { owner, trigger, keyId, customer, conversation, input } = request;
    const lastSuccessAt =
      compiled.readsLastSuccess && flowId ? await this.#store.of(owner).runs.lastSuccessAt(flowId) : undefined;
    if (this.barredOwners.has(owner)) throw new BridleError('account_disabled', 'This account is disabled.');
    const { ownRate } = request;
    if (ownRate) this.#rates.assertRoom(ownRate.key, ownRate.runs);
    const { rate } = compiled.entrance;
    if (rate && flowId && isLiveTrigger(trigger)) {
      this.assertRoom(flow, owner);
      this.#rates.count(flowId, rate);
    }
    if (ownRate) this.#rates.count(ownRate.key, ownRate.runs);
    const id = newRunId();
    const events = request.watchUntil && this.#engine.watch(id, 0, request.watchUntil);
    const header = {
      id,
      owner,
      definitionId,
      dependenciesId,
      trigger,
      flowId,
      version,
      keyId,
      customer,
      conversation,
      idempotency,
    };
    return {
      id,
      events,
      live: this.#engine.start(
        header,
        compiled,
        { input, lastSuccessAt, ...request.circumstances, ...request.origin },
        request.reused,
      ),
    };
  }
}
