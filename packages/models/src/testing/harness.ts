import { createEgress } from '@bridle/egress';
import {
  type CallResult,
  type ModelMessage,
  type ModelReply,
  type ProviderKind,
  parseJson,
  type ToolDefinition,
} from '@bridle/flow';
import { onTestFinished } from 'vitest';
import type { ModelRequest, ProviderSettings } from '../model.ts';
import { createProvider, type Provider } from '../provider.ts';
import { createFakeApi } from './fake-api.ts';
import { startFakeProvider } from './fake-provider.ts';
import type { FakeReply, FakeRequest } from './fake-reply.ts';
import { memoryEgress } from './memory-egress.ts';

export const API_KEY = 'sk-test-0123456789';

/** `responses` is kind `openai` at its own origin, which is played in memory. The others are loopback servers. */
export type Target = ProviderKind | 'responses';

const modelNames: Record<Target, string> = {
  openai: 'gpt-4.1',
  responses: 'gpt-5',
  anthropic: 'claude-sonnet-4-5',
  google: 'gemini-2.5-flash',
  'openai-compatible': 'qwen3:8b',
};

export const targets = Object.keys(modelNames) as Target[];
export const targetsAndModes = targets.flatMap((target) => [false, true].map((streams) => ({ target, streams })));

export const weather: ToolDefinition = {
  name: 'weather',
  description: 'The weather in a city.',
  parameters: { type: 'object', properties: { city: { type: 'string' } } },
};

export const question: ModelMessage = { role: 'user', text: 'Is it raining?' };

export interface Harness {
  provider: Provider;
  requests: FakeRequest[];
  streamed: string[];
  step(request?: Partial<ModelRequest>, model?: string): Promise<ModelReply>;
}

/** A provider that gives these replies in turn, and then the last one again. */
export async function setUp(
  { target, streams }: { target: Target; streams?: boolean },
  replies: FakeReply[],
  overrides: Partial<ProviderSettings> = {},
): Promise<Harness> {
  const kind = target === 'responses' ? 'openai' : target;
  const settings = { name: 'acme', kind, apiKey: API_KEY, mayBePrivate: true, ...overrides };
  const respond = (_: FakeRequest, index: number): FakeReply => replies[Math.min(index, replies.length - 1)] ?? {};
  let provider: Provider;
  let requests: FakeRequest[];
  if (target === 'responses') {
    const api = createFakeApi(kind, respond);
    provider = createProvider(settings, memoryEgress(api));
    requests = api.requests;
  } else {
    const server = await startFakeProvider(kind, respond);
    const egress = createEgress({ allowHosts: [] });
    onTestFinished(() => server.close().then(() => egress.close()));
    provider = createProvider({ ...settings, baseUrl: server.baseUrl }, egress);
    requests = server.requests;
  }

  const streamed: string[] = [];
  const onText = streams ? (text: string): number => streamed.push(text) : undefined;
  const usual = { ...plainRequest(), onText };
  const step: Harness['step'] = (request, model = modelNames[target]) =>
    provider.model(model)({ ...usual, ...request });
  return { provider, requests, streamed, step };
}

export function plainRequest(): ModelRequest {
  const { signal } = new AbortController();
  return { messages: [question], tools: [weather], mayCallTools: true, options: {}, signal };
}

/** The conversation after a reply has been through the journal and each of its calls has a result. */
export function after(reply: ModelReply, result: Partial<CallResult> = {}): ModelMessage[] {
  const results = reply.parts
    .filter((part) => part.type === 'call')
    .map(({ id, name }) => ({ callId: id, name, value: { rain: true }, failed: false, ...result }));
  const stored = parseJson<ModelReply>(JSON.stringify(reply));
  return [question, { role: 'assistant', reply: stored }, results.length ? { role: 'tool', results } : question];
}

/** A reply whose body is this JSON or, for a list, a stream of these events. */
export function raw(body: object, status = 200): FakeReply {
  if (!Array.isArray(body))
    return { status, body: JSON.stringify(body), headers: { 'content-type': 'application/json' } };
  const events = body.map((event) => `data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`);
  return { body: events.join(''), headers: { 'content-type': 'text/event-stream' } };
}

/** A chat completion from its deltas: as a stream of them, or as the whole message. */
export function completion(
  streams: boolean,
  whole: object,
  deltas: object[],
  ending: object = { finish_reason: 'stop' },
): FakeReply {
  const usage = { prompt_tokens: 10, completion_tokens: 5 };
  if (!streams) return raw({ choices: [{ message: whole, ...ending }], usage });
  return raw([
    ...deltas.map((delta) => ({ choices: [{ delta }] })),
    { choices: [ending] },
    { choices: [], usage },
    '[DONE]',
  ]);
}

/** The error of a step's first try, without the wait for a second. */
export function firstError(step: Harness['step'], request: Partial<ModelRequest> = {}): Promise<unknown> {
  const controller = new AbortController();
  return step({ ...request, signal: controller.signal, onRetry: (error) => controller.abort(error) }).then(
    (reply) => Promise.reject(new Error(`The step gave a reply: ${JSON.stringify(reply)}`)),
    (error) => error,
  );
}
