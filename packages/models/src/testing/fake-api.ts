import { type JsonObject, type ProviderKind, parseJson } from '@bridle/flow';
import type { FakeReply, FakeRequest, Respond } from './fake-reply.ts';
import { anthropicWire } from './wires/anthropic-wire.ts';
import { chatWire } from './wires/chat-wire.ts';
import { googleWire } from './wires/google-wire.ts';
import { responsesWire } from './wires/responses-wire.ts';
import { formatEvent, type Turn, type Wire } from './wires/wire.ts';

const modelNames = ['fake-model', 'fake-model-mini'];

/** The routes of each kind. The first also gives the format of its model list. */
const routes: Record<ProviderKind, [[RegExp, Wire], ...[RegExp, Wire][]]> = {
  openai: [
    [/^\/v1\/chat\/completions$/, chatWire],
    [/^\/v1\/responses$/, responsesWire],
  ],
  'openai-compatible': [[/^\/v1\/chat\/completions$/, chatWire]],
  anthropic: [[/^\/v1\/messages$/, anthropicWire]],
  google: [[/^\/v1(beta)?\/models\/.+:(generateContent|streamGenerateContent)$/, googleWire]],
};

/** An HTTP reply that is not yet sent. */
export interface FakeAnswer extends Pick<FakeReply, 'interrupt'> {
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** A vendor's API, apart from any socket. */
export interface FakeApi {
  requests: FakeRequest[];
  answer(path: string, headers: Record<string, string>, text: string): Promise<FakeAnswer>;
}

function toTurn({ text = '', calls = [], usage, signature, finish }: FakeReply, step: number): Turn {
  return {
    text,
    signature,
    finish,
    usage: usage === undefined ? { input: 10, output: 5 } : (usage ?? undefined),
    calls: calls.map(({ id, name, arguments: written = {} }, index) => ({
      id: id === null ? undefined : (id ?? `call_${step}_${index}`),
      name,
      arguments: typeof written === 'string' ? written : JSON.stringify(written),
    })),
  };
}

function json(status: number, value: object): FakeAnswer {
  return { status, headers: { 'content-type': 'application/json' }, body: JSON.stringify(value) };
}

function render(wire: Wire, request: FakeRequest, reply: FakeReply, step: number): FakeAnswer {
  const { status = 200, error = 'The fake provider failed.', interrupt } = reply;
  if (status >= 300) return json(status, wire.error(status, error));
  const turn = toTurn(reply, step);
  if (!(reply.streams ?? request.stream)) return json(status, wire.whole(turn));
  const events = wire.events(turn);
  if (interrupt) events.pop();
  if (interrupt === 'error') events.push(wire.errorEvent?.(error) ?? wire.error(503, error));
  const trailer = interrupt ? '' : (wire.trailer?.(turn, request.body) ?? '');
  return { status, headers: { 'content-type': 'text/event-stream' }, body: events.map(formatEvent).join('') + trailer };
}

export function createFakeApi(kind: ProviderKind, respond: Respond): FakeApi {
  const requests: FakeRequest[] = [];
  const [[, mainWire]] = routes[kind];

  async function answer(path: string, headers: Record<string, string>, text: string): Promise<FakeAnswer> {
    const [route = '', query] = path.split('?');
    if (/^\/v1(beta)?\/models$/.test(route))
      return json(200, mainWire.modelList(modelNames, new URLSearchParams(query)));
    const wire = routes[kind].find(([pattern]) => pattern.test(route))?.[1];
    if (!wire) return json(404, mainWire.error(404, `There is no route ${route}.`));

    const body = parseJson<JsonObject>(text);
    const stream = body.stream === true || route.endsWith(':streamGenerateContent');
    const request = { path, headers, text, body, stream, ...wire.read(body) };
    const step = requests.push(request) - 1;
    const reply = await respond(request, step);
    const rendered = render(wire, request, reply, step);
    return {
      status: rendered.status,
      headers: { ...rendered.headers, ...reply.headers },
      body: reply.body ?? rendered.body,
      interrupt: reply.interrupt,
    };
  }

  return { requests, answer };
}
