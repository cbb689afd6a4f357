import { hash } from 'node:crypto';
import { hostname } from 'node:os';
import type { Egress } from '@bridle/egress';
import type { JournalReader } from '@bridle/engine';
import { ROOT_CONTEXT, type SpanContext, SpanStatusCode, TraceFlags } from '@opentelemetry/api';
import { millisToHrTime } from '@opentelemetry/core';
import { type Resource, resourceFromAttributes } from '@opentelemetry/resources';
import {
  BatchSpanProcessor,
  type ReadableSpan,
  SamplingDecision,
  TraceIdRatioBasedSampler,
} from '@opentelemetry/sdk-trace';
import { inTime } from '../../in-time.ts';
import { endedNodes } from './ended-steps.ts';
import { Exporter } from './exporter.ts';
import type { TraceSettings } from './settings.ts';
import { runSpan, type SpanFacts, stepSpan } from './spans.ts';

/** With the runs' 8 seconds, a stop stays within the 10 that Docker allows. */
const FLUSH_MILLISECONDS = 1500;
const instrumentationScope = { name: 'bridle' };

/** Turns the journal into traces. Ids and sampling follow from the run's id, so that every process agrees on them. */
export class Tracer {
  readonly #exporter: Exporter;
  readonly #batches: BatchSpanProcessor;
  readonly #sampler: TraceIdRatioBasedSampler;
  readonly #resource: Resource;

  constructor(settings: TraceSettings, egress: Egress, onError: (error: unknown) => void) {
    this.#exporter = new Exporter(settings, egress, onError);
    // The exporter keeps the time itself.
    const exportTimeoutMillis = 2 * settings.timeoutMilliseconds + 1000;
    this.#batches = new BatchSpanProcessor({ ...settings.batches, exporter: this.#exporter, exportTimeoutMillis });
    this.#sampler = new TraceIdRatioBasedSampler(settings.ratio);
    this.#resource = resourceFromAttributes({
      'host.name': hostname(),
      'process.pid': process.pid,
      ...settings.resource,
    });
  }

  readonly read: JournalReader = (run, stored) => {
    const { id } = run.header;
    const traceId = hash('sha256', id).slice(0, 32);
    if (this.#sampler.shouldSample(ROOT_CONTEXT, traceId).decision === SamplingDecision.NOT_RECORD) return;
    const send = (facts: SpanFacts): void => this.#batches.onEnd(this.#span(id, traceId, facts));
    for (const { top, inside, omitted } of endedNodes(run.state, stored)) {
      const end = top.end as number;
      const facts = stepSpan(run, top, end);
      facts.attributes['bridle.spans.omitted'] = omitted || undefined;
      send(facts);
      for (const step of inside) send(stepSpan(run, step, end));
    }
    if (stored.some(({ event }) => event.type === 'run.ended')) send(runSpan(run));
  };

  /** Sends what is left, if the collector takes it soon. */
  async close(): Promise<void> {
    await inTime(FLUSH_MILLISECONDS, this.#batches.shutdown()).catch(() => undefined);
    this.#exporter.abort();
    await this.#exporter.shutdown();
  }

  #span(runId: string, traceId: string, facts: SpanFacts): ReadableSpan {
    const { key, parent, name, kind, start, failure, attributes } = facts;
    const contextOf = (stepKey: string): SpanContext => ({
      traceId,
      spanId: hash('sha256', `${runId}/${stepKey}`).slice(0, 16),
      traceFlags: TraceFlags.SAMPLED,
    });
    const context = contextOf(key);
    // It may have begun by another machine's clock.
    const end = Math.max(start, facts.end);
    const all = Object.entries({ ...attributes, 'bridle.run.id': runId, 'error.type': failure });
    return {
      name,
      kind,
      spanContext: () => context,
      parentSpanContext: parent === undefined ? undefined : contextOf(parent),
      startTime: millisToHrTime(start),
      endTime: millisToHrTime(end),
      duration: millisToHrTime(end - start),
      status: failure ? { code: SpanStatusCode.ERROR, message: failure } : { code: SpanStatusCode.UNSET },
      attributes: Object.fromEntries(all.filter(([, value]) => value !== undefined)),
      events: facts.events.map(({ at, ...event }) => ({ ...event, time: millisToHrTime(at) })),
      links: [],
      ended: true,
      resource: this.#resource,
      instrumentationScope,
      droppedAttributesCount: 0,
      droppedEventsCount: 0,
      droppedLinksCount: 0,
    };
  }
}
