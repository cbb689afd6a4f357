import { equal, ok } from 'node:assert/strict';
import { type FlowShape, inRow } from './flow-shapes.ts';
import { type Shape, shapes } from './large-bodies.ts';
import { longestBlock } from './longest-block.ts';
import { doubling, elapsedMs, numbers, type Probe, type Reading, type Subject } from './probe.ts';

const BODY_BYTES = 10_000_000;

/** `count` nodes in a row, each with a value made from the one before it. The answer is the last one's `field`. */
function passing(count: number, value: (before: string) => object, field: string): FlowShape {
  const nodes = numbers(count).map((index) => ({
    id: `n${index}`,
    kind: 'set',
    config: { value: value(index ? `n${index - 1}` : 'input') },
  }));
  return inRow(nodes, `{{ n${count - 1}.${field} }}`);
}

/** Times requests as text, so that this process parses nothing meanwhile. */
class Caller {
  readonly readings: Reading[] = [];
  readonly #subject: Subject;

  constructor(subject: Subject) {
    this.#subject = subject;
  }

  async time(label: string, path: string, body?: string, more = {}): Promise<{ text: string; run: string }> {
    const { product, account } = this.#subject;
    const headers = { authorization: `Bearer ${account.key}`, 'content-type': 'application/json', ...more };
    const answer = { text: '', run: '' };
    const request = async (): Promise<void> => {
      const response = await fetch(product.url + path, { method: body ? 'POST' : 'GET', headers, body });
      answer.text = await response.text();
      answer.run = response.headers.get('bridle-run') ?? '';
      ok(response.ok, `${label}: ${answer.text.slice(0, 500)}`);
    };
    const { result, blockMs } = await longestBlock(product.url, () => elapsedMs(request));
    this.readings.push([`${label}, ms`, result], [`${label}: longest block, ms`, blockMs]);
    return answer;
  }

  /** Reads a run and streams it, and checks that each has every step. */
  async readBack(what: string, run: string, steps: number): Promise<void> {
    const { text: whole } = await this.time(`Reading ${what}`, `/api/runs/${run}`);
    equal(JSON.parse(whole).steps.length, steps);
    const { text: events } = await this.time(`Streaming ${what}`, `/api/runs/${run}/events`);
    equal(events.split('event: step.succeeded\n').length - 1, steps);
    this.readings.push([`Reading ${what}, MB`, whole.length / 1e6], [`Streaming ${what}, MB`, events.length / 1e6]);
  }
}

async function passAlong(caller: Caller, { publish }: Subject): Promise<void> {
  const wrap = (before: string): object => ({ from: before, items: `{{ ${before}.items }}` });
  await publish('along', passing(50, wrap, 'items'));
  const items = shapes.records(5_000_000);
  const { text, run } = await caller.time('5 MB along 50 nodes', '/run/along', `{"items":${items}}`);
  ok(text === items);
  await caller.readBack('that run', run, 52);
  const accepted = await caller.time('The same, async', '/run/along', `{"items":${items}}`, {
    prefer: 'respond-async',
  });
  equal(JSON.parse(accepted.text).id, accepted.run);
}

async function bodies(caller: Caller, { publish, api }: Subject): Promise<void> {
  const { nodes, edges } = inRow([], '{{ input.message }}');
  const triggers = [{ id: 'hook', kind: 'webhook', enabled: true, signature: 'none', wait: true }];
  await publish('echo', { nodes: nodes.with(0, { id: 'start', kind: 'start', config: { triggers } }), edges });
  const { url } = await api<{ url: string }>('POST', '/api/flows/echo/webhooks/hook/url');
  const hookPath = new URL(url).pathname;
  const accept = { accept: 'application/json, text/event-stream' };
  for (const shape of Object.keys(shapes) as Shape[]) {
    const value = shapes[shape](BODY_BYTES);
    const body = `{"message":${value}}`;
    ok((await caller.time(`10 MB of ${shape} through /run`, '/run/echo', body)).text === value);
    if (shape !== 'text' && shape !== 'records') continue;
    ok((await caller.time(`10 MB of ${shape} through a webhook`, hookPath, body)).text === value);
    const call = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"echo","arguments":${body}}}`;
    const { text } = await caller.time(`10 MB of ${shape} through /mcp`, '/mcp', call, accept);
    ok(text.length > value.length && text.includes('"isError":false'));
  }
  const content = shapes.text(BODY_BYTES);
  const chat = `{"model":"echo","messages":[{"role":"user","content":${content}}]}`;
  ok((await caller.time('10 MB of text through /v1', '/v1/chat/completions', chat)).text.includes(content));
}

async function largeReply(caller: Caller, { publish, api, standInUrl: url }: Subject): Promise<void> {
  await api('PUT', '/api/secrets/TOKEN', { value: 'a-token-that-comes-back', origins: [url] });
  const request = {
    tool: 'http_request',
    with: { url: `${url}/api/large`, headers: { 'x-token': '{{ secrets.TOKEN }}' } },
  };
  await publish('fetch', inRow([{ id: 'get', kind: 'tool', config: request }], '{{ get.body.token }}'));
  const { text } = await caller.time('An HTTP tool’s reply of 15 MB, redacted', '/run/fetch', '{}');
  equal(text, '"[redacted:secrets.TOKEN]"');
}

async function longRuns(caller: Caller, { publish }: Subject): Promise<void> {
  await publish('doubling', doubling);
  const { text, run } = await caller.time('An `each` of 100,000', '/run/doubling', JSON.stringify(numbers(100_000)));
  equal(text, '{"size":100000,"last":199998}');
  await caller.readBack('the `each`', run, 100_003);
  const sum = (before: string): object => ({ total: `{{ input.items | sum | plus: ${before}.total }}` });
  await publish('heavy', passing(1000, sum, 'total'));
  const input = JSON.stringify({ total: 0, items: numbers(2000) });
  equal((await caller.time('1,000 nodes that each add 2,000 numbers', '/run/heavy', input)).text, '1999000000');
}

/** Large values and long runs: how long each takes, and the longest that it keeps other requests waiting. */
export const large: Probe = async (subject) => {
  const caller = new Caller(subject);
  await passAlong(caller, subject);
  await bodies(caller, subject);
  await largeReply(caller, subject);
  await longRuns(caller, subject);
  return caller.readings;
};
