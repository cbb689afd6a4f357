import { PassThrough } from 'node:stream';
import { startServer } from '@bridle/egress/testing';
import { afterAll, expect } from 'vitest';
import { createLog } from '../platform/monitoring/logs/log.ts';
import { apiUser, eventually } from './api-user.ts';

export const METRICS_TOKEN = 'a-token-for-the-metrics-and-no-more';

/** A log whose lines can be read back. */
export function keptLog(level = undefined) {
  let text = '';
  const stream = new PassThrough().on('data', (chunk) => (text += chunk));
  const lines = () =>
    text
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  return { ...createLog(level, stream), text: () => text, lines };
}

/** A process's metrics, as numbers by `name{labels}`. */
export async function scrape(url) {
  const text = await apiUser(() => url, METRICS_TOKEN).ok('GET', '/metrics');
  return Object.fromEntries([...text.matchAll(/^(\w\S*) (\S+)$/gm)].map(([, name, value]) => [name, Number(value)]));
}

/** Why a process is not ready, or `ready`. */
export async function readiness(url) {
  const { status, body } = await apiUser(() => url, undefined).request('GET', '/readyz');
  expect(status).toBe(body.ok ? 200 : 503);
  return body.code ?? 'ready';
}

const plainValue = (value) => (value.arrayValue ? value.arrayValue.values.map(plainValue) : Object.values(value)[0]);
export const plainAttributes = (list) => Object.fromEntries(list.map(({ key, value }) => [key, plainValue(value)]));

/** A collector that speaks OTLP's JSON, for one test file. */
export async function startCollector() {
  const server = await startServer((_request, response) => response.end('{}'));
  afterAll(server.close);
  const spansOf = (run) =>
    server.requests
      .flatMap(({ body }) => JSON.parse(body).resourceSpans)
      .flatMap(({ scopeSpans }) => scopeSpans.flatMap(({ spans }) => spans))
      .map((span) => ({
        ...span,
        attributes: plainAttributes(span.attributes),
        start: Number(BigInt(span.startTimeUnixNano) / 1_000_000n),
        end: Number(BigInt(span.endTimeUnixNano) / 1_000_000n),
      }))
      .filter(({ attributes }) => attributes['bridle.run.id'] === run);
  return {
    requests: server.requests,
    spansOf,
    variables: {
      OTEL_EXPORTER_OTLP_ENDPOINT: server.url,
      OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
      OTEL_BSP_SCHEDULE_DELAY: '10',
    },
    /** A run's spans by step key, once `count` have come, each with its parent's key. They must be one whole tree. */
    async trace(run, count) {
      const spans = await eventually(() => (spansOf(run).length >= count ? spansOf(run) : expect.unreachable()));
      const keys = new Map(spans.map(({ spanId, attributes }) => [spanId, attributes['bridle.step.key'] ?? 'RUN']));
      expect([spans.length, keys.size, new Set(spans.map(({ traceId }) => traceId)).size]).toEqual([count, count, 1]);
      expect(spans.filter(({ parentSpanId }) => !keys.has(parentSpanId))).toHaveLength(1);
      return Object.fromEntries(
        spans.map((span) => [keys.get(span.spanId), { ...span, parent: keys.get(span.parentSpanId) }]),
      );
    },
  };
}
