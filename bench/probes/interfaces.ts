import { partialDeepStrictEqual } from 'node:assert/strict';
import { createHmac, randomUUID } from 'node:crypto';
import { Bridle } from '../../packages/sdk/src/index.ts';
import { makeCalls, requestBytes } from '../calls.ts';
import { type Load, spellOf } from '../load.ts';
import { busyConnections } from '../measure.ts';
import { median } from '../statistics.ts';
import { commandLine } from './command-line.ts';
import { inRow } from './flow-shapes.ts';
import { growthHeadings, labelFor, prose, repeat, sizesFrom } from './growth.ts';
import { longestBlock } from './longest-block.ts';
import { elapsedMs, numbers, type Probe, type Reading, type Subject } from './probe.ts';

/** Keeps sending a message while `goesOn`, and gives the latencies. */
type Door = (message: string, connections: number, goesOn: () => boolean) => Promise<number[]>;

/** From a waiting call, whose answer is a 200 that holds the message. */
interface Differences {
  input?(message: string): object;
  headers?(input: object): Record<string, string>;
  status?: number;
  body?: RegExp;
}

/** The most that a website takes is a hundred times this. */
const CHARACTERS = 40;
const SHOP = 'https://shop.example';
/** A conversation on a website has 20 messages a minute. */
const VISITORS = 1000;
const SIGNING_KEY = 'the key that signs deliveries';

function signed(input: object): Record<string, string> {
  const [id, timestamp] = [randomUUID(), String(Math.floor(Date.now() / 1000))];
  const signature = createHmac('sha256', SIGNING_KEY).update(`${id}.${timestamp}.${JSON.stringify(input)}`);
  return { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': `v1,${signature.digest('base64')}` };
}

function door({ product, account }: Subject, path: string, differences: Differences = {}): Door {
  const url = new URL(path, product.url).href;
  const { status = 200, body = /The parcel left/ } = differences;
  return (message, connections, goesOn) => {
    const input = differences.input?.(message) ?? { message };
    return makeCalls(url, connections, () => {
      const headers = { authorization: `Bearer ${account.key}`, ...differences.headers?.(input) };
      return goesOn() ? { request: requestBytes({ url, headers, input }), status, body } : undefined;
    });
  };
}

function throughSdk({ product, account }: Subject): Door {
  const bridle = new Bridle({ url: product.url, apiKey: account.key });
  return async (message, connections, goesOn) => {
    const latenciesMs: number[] = [];
    const call = async (): Promise<void> =>
      partialDeepStrictEqual(await bridle.run('echo', { message }), { output: message });
    const keepCalling = async (): Promise<void> => {
      while (goesOn()) latenciesMs.push(await elapsedMs(call));
    };
    await Promise.all(numbers(connections).map(keepCalling));
    return latenciesMs;
  };
}

async function openDoors(subject: Subject): Promise<Record<string, Door>> {
  const { api, publish } = subject;
  const flow = inRow([], '{{ input.message }}');
  const triggers = [
    { id: 'hook', kind: 'webhook', enabled: true, signature: 'standard', wait: true, rate: 1_000_000 },
    { id: 'site', kind: 'website', enabled: true, origins: [SHOP], rate: 1_000_000 },
  ];
  await publish('echo', { ...flow, nodes: flow.nodes.with(0, { id: 'start', kind: 'start', config: { triggers } }) });
  const hook = await api<{ url: string }>('POST', '/api/flows/echo/webhooks/hook/url');
  await api('PUT', '/api/flows/echo/webhooks/hook/secret', { secret: btoa(SIGNING_KEY) });
  const visitors: { token: string; url: string }[] = [];
  await repeat(0, VISITORS, async (index) =>
    visitors.push(await api('POST', '/api/flows/echo/site-tokens', { conversation: `visitor-${index}` })),
  );
  let visits = 0;

  const doorTo = (path: string, differences?: Differences): Door => door(subject, path, differences);
  const chat = (stream: boolean): Door =>
    doorTo('/v1/chat/completions', {
      input: (content) => ({ model: 'echo', stream, messages: [{ role: 'user', content }] }),
    });
  return {
    'A waiting call': doorTo('/run/echo'),
    'An async call': doorTo('/run/echo', { headers: () => ({ prefer: 'respond-async' }), status: 202 }),
    'A streamed call': doorTo('/run/echo', {
      headers: () => ({ accept: 'text/event-stream' }),
      body: /"output":"The parcel/,
    }),
    'A call with an Idempotency-Key': doorTo('/run/echo', { headers: () => ({ 'idempotency-key': randomUUID() }) }),
    'OpenAI’s protocol': chat(false),
    'OpenAI’s protocol, streamed': chat(true),
    MCP: doorTo('/mcp', {
      headers: () => ({ accept: 'application/json, text/event-stream' }),
      input: (message) => ({
        jsonrpc: '2.0',
        id: 1,
        method: 'tools/call',
        params: { name: 'echo', arguments: { message } },
      }),
    }),
    'A signed webhook with a delivery id': doorTo(hook.url, { headers: signed }),
    'A website’s message': doorTo(visitors[0]?.url ?? '', {
      headers: () => ({ origin: SHOP, authorization: `Bearer ${visitors[visits++ % VISITORS]?.token}` }),
    }),
    'Minting a website’s token, which has no size': doorTo('/api/flows/echo/site-tokens', {
      input: () => ({ conversation: 'visitor' }),
      status: 201,
      body: /"token"/,
    }),
    'The SDK, in one process': throughSdk(subject),
  };
}

/** One flow that echoes a message, through every interface; and the start of the command. */
export const interfaces: Probe = async (subject) => {
  const heading = labelFor('A message of # characters', CHARACTERS);
  const rows: Reading[] = [[heading, ...growthHeadings.slice(1), `Calls/s at ${busyConnections} connections`]];
  for (const [label, through] of Object.entries(await openDoors(subject))) {
    const load = (message: string, connections: number, seconds: number): Promise<Load> =>
      spellOf(seconds, (goesOn) => through(message, connections, goesOn));
    const { blockMs } = await longestBlock(subject.product.url, () => load(prose(100 * CHARACTERS), 1, 0.1));
    await load(prose(CHARACTERS), busyConnections, 0.4);
    const { perSecond } = await load(prose(CHARACTERS), busyConnections, 0.6);
    const times = [];
    for (const size of sizesFrom(CHARACTERS)) times.push(median((await load(prose(size), 1, 0.1)).latenciesMs));
    rows.push([label, ...times, blockMs, perSecond]);
  }
  return [...rows, ...(await commandLine(subject.folder))];
};
