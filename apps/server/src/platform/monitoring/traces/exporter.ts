import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { type Egress, retryAfterSeconds } from '@bridle/egress';
import { BridleError, toBridleError } from '@bridle/flow';
import { type ExportResult, ExportResultCode } from '@opentelemetry/core';
import { JsonTraceSerializer, ProtobufTraceSerializer } from '@opentelemetry/otlp-transformer';
import type { ReadableSpan, SpanExporter } from '@opentelemetry/sdk-trace';
import type { TraceSettings } from './settings.ts';

/** The answers after which OTLP says to try again. */
const passingStatuses = new Set([429, 502, 503, 504]);
const FIRST_PAUSE_MILLISECONDS = 250;

function failure(what: string, cause?: unknown): BridleError {
  return new BridleError('trace_export_failed', `Spans were lost: the collector ${what}.`, { cause });
}

/** OTLP over HTTP. OpenTelemetry's own exporters open their connections themselves, and ours go through `egress`. */
export class Exporter implements SpanExporter {
  readonly #settings: TraceSettings;
  readonly #egress: Egress;
  readonly #onError: (error: unknown) => void;
  readonly #stopped = new AbortController();
  readonly #underWay = new Set<Promise<void>>();

  constructor(settings: TraceSettings, egress: Egress, onError: (error: unknown) => void) {
    this.#settings = settings;
    this.#egress = egress;
    this.#onError = onError;
  }

  export(spans: ReadableSpan[], done: (result: ExportResult) => void): void {
    const sending = this.#send(spans)
      .catch(this.#onError)
      .then(() => {
        this.#underWay.delete(sending);
        // Told of a failure, the batch processor loses count of what is under way, and sends more at once.
        done({ code: ExportResultCode.SUCCESS });
      });
    this.#underWay.add(sending);
  }

  async shutdown(): Promise<void> {
    await Promise.all(this.#underWay);
  }

  abort(): void {
    this.#stopped.abort();
  }

  async #send(spans: ReadableSpan[]): Promise<void> {
    const { url, isJson, isCompressed, timeoutMilliseconds } = this.#settings;
    const bytes = (isJson ? JsonTraceSerializer : ProtobufTraceSerializer).serializeRequest(spans) as Uint8Array;
    const body = isCompressed ? await promisify(gzip)(bytes) : bytes;
    const headers = {
      ...this.#settings.headers,
      'content-type': isJson ? 'application/json' : 'application/x-protobuf',
      ...(isCompressed && { 'content-encoding': 'gzip' }),
    };
    const giveUpAt = Date.now() + timeoutMilliseconds;
    const signal = AbortSignal.any([this.#stopped.signal, AbortSignal.timeout(timeoutMilliseconds)]);
    // The operator named this address, and no other: a redirect is not followed.
    const request = { method: 'POST', url, headers, body, signal, mayBePrivate: true, maxRedirects: 0 };
    for (let backOff = FIRST_PAUSE_MILLISECONDS; ; backOff *= 2) {
      const reply = await this.#egress.request(request).catch(toBridleError);
      const isReply = !(reply instanceof Error);
      if (isReply && reply.status < 300) return;
      const error = isReply
        ? failure(`answered ${reply.status}`)
        : failure('did not answer', signal.aborted ? undefined : reply);
      const asked = (isReply && retryAfterSeconds(reply.headers)) || 0;
      const pause = Math.max(asked * 1000, backOff * (0.5 + Math.random()));
      if ((isReply && !passingStatuses.has(reply.status)) || Date.now() + pause > giveUpAt) throw error;
      await sleep(pause, undefined, { signal }).catch(() => Promise.reject(error));
    }
  }
}
