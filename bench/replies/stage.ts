import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { addUser, createFullKey } from '../../apps/server/src/commands/admin.ts';
import { startServer } from '../../apps/server/src/server.ts';
import { apiAt } from '../../e2e/support/account.ts';
import { createFakeApi } from '../../packages/models/src/testing/fake-api.ts';
import { FIRST_QUESTION, LATER_ANSWER, type Observed, objectIn } from './judge.ts';
import type { Meaning, Recording } from './recording.ts';

type Call = Meaning['calls'][number];

interface RunRecord {
  output?: Observed['output'];
  error?: Observed['error'];
  steps: { key: string; reply?: { usage: Observed['usage'] } }[];
}

/** A real server with a new account, and a loopback server that plays its model and its tools. */
export interface Stage extends AsyncDisposable {
  play(recording: Recording, meaning: Meaning, options: { hasSchema: boolean; isWatched: boolean }): Promise<Observed>;
}

const kinds = { chat: 'openai-compatible', responses: 'openai', anthropic: 'anthropic', google: 'google' } as const;

function typeOf(value: unknown): string {
  return Array.isArray(value) ? 'array' : typeof value;
}

function schemaFor(value: Record<string, unknown>): { type: string; properties: object; required: string[] } {
  const properties = Object.entries(value).map(([name, field]) => [name, { type: typeOf(field) }]);
  return { type: 'object', properties: Object.fromEntries(properties), required: Object.keys(value) };
}

function flowFor(model: string, tools: [name: string, tool: string][], output: object | undefined): object {
  const agent = {
    model,
    instructions: 'This is turn {{ input.turn }}.',
    prompt: '{{ input.message }}',
    memory: true,
    output,
  };
  return {
    format: 1,
    name: 'Replies',
    nodes: [
      { id: 'start', kind: 'start', config: {} },
      { id: 'agent', kind: 'agent', config: agent },
      { id: 'clock', kind: 'tool', config: { tool: 'date_time' } },
      ...tools.map(([id, tool]) => ({ id, kind: 'tool', config: { tool } })),
      { id: 'reply', kind: 'respond', config: { value: '{{ agent }}' } },
    ],
    edges: [
      { from: 'start', to: 'agent' },
      { from: 'agent', to: 'reply' },
      ...['clock', ...tools.map(([id]) => id)].map((to) => ({ from: 'agent', port: 'tools', to })),
    ],
  };
}

export async function startStage(): Promise<Stage> {
  let answerModel: (path: string, body: string) => Promise<Pick<Recording, 'status' | 'contentType' | 'body'>>;
  let calls: Call[] = [];
  const outside = createServer(async (request, response) => {
    const [path, body] = [request.url ?? '', await text(request)];
    const name = /^\/tools\/(\w+)/.exec(path)?.[1];
    const receipt = name && `receipt-${calls.push({ name, arguments: JSON.parse(body || '{}') }) - 1}`;
    const json = { status: 200, contentType: 'application/json', body: JSON.stringify({ receipt }) };
    const answer = name ? json : await answerModel(path, body);
    response.writeHead(answer.status, { 'content-type': answer.contentType }).end(answer.body);
  });
  await once(outside.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(outside.address() as AddressInfo).port}`;

  const place = { folder: mkdtempSync(join(tmpdir(), 'bridle-replies-')) };
  const variables = { BRIDLE_ALLOW_HOSTS: '127.0.0.1' };
  const server = await startServer({
    host: '127.0.0.1',
    port: 0,
    dataFolder: place.folder,
    variables,
    onError: console.error,
  });
  const email = 'admin@example.com';
  await addUser(place, { email, password: 'a long password', admin: true, credits: null });
  const key = await createFullKey(place, email);
  const api = apiAt(server.url, key);
  let made = 0;

  /** An API tool that takes the arguments of this call, and posts them. */
  async function publishTool({ name, arguments: given }: Call): Promise<[string, string]> {
    const route = `/api/tools/tool_${++made}`;
    const requestBody = Object.keys(given).length
      ? { content: { 'application/json': { schema: schemaFor(given) } } }
      : undefined;
    const paths = { [`/tools/${name}`]: { post: { operationId: 'call', summary: name, requestBody } } };
    const openapi = { openapi: '3.1.0', info: { title: name, version: '1' }, servers: [{ url: origin }], paths };
    const draft = await api<{ parameters: { id: string; in: string; name: string }[] }>('POST', `${route}/import`, {
      openapi: JSON.stringify(openapi),
      operation: 'call',
    });
    const open = draft.parameters.filter((parameter) => parameter.in === 'body');
    const parameters = open.map(({ id, name: argument }) => ({
      id,
      class: 'ai',
      argument,
      description: 'As the model gave it.',
    }));
    await api('PATCH', route, { approval: 'never', parameters });
    await api('POST', `${route}/review`, {});
    await api('POST', `${route}/publish`, {});
    return [name, `tool_${made}`];
  }

  async function runTurn(
    conversation: string,
    input: object,
    isWatched: boolean,
  ): Promise<RunRecord & { events: string }> {
    const headers = {
      authorization: `Bearer ${key}`,
      'content-type': 'application/json',
      'bridle-conversation': conversation,
      accept: isWatched ? 'text/event-stream' : 'application/json',
    };
    const response = await fetch(`${server.url}/run/replies`, { method: 'POST', headers, body: JSON.stringify(input) });
    const events = await response.text();
    return { ...(await api<RunRecord>('GET', `/api/runs/${response.headers.get('bridle-run')}`)), events };
  }

  const play: Stage['play'] = async (recording, meaning, { hasSchema, isWatched }) => {
    const kind = kinds[recording.protocol];
    // Saving a provider also makes the server forget what it had learned of the last one.
    const baseUrl = `${origin}/v1${recording.protocol === 'responses' ? '/responses' : ''}`;
    await api('PUT', '/api/providers/recorded', { kind, baseUrl, apiKey: 'sk-for-recorded-replies' });
    const tools = [];
    for (const call of meaning.calls) tools.push(await publishTool(call));
    const output = {
      anyOf: [schemaFor(objectIn(meaning.text) ?? { answer: '' }), schemaFor(JSON.parse(LATER_ANSWER))],
    };
    await api(
      'PUT',
      '/api/flows/replies',
      flowFor(`recorded/${recording.model}`, tools, hasSchema ? { type: 'object', ...output } : undefined),
    );
    await api('POST', '/api/flows/replies/publish', { acceptFindings: 'It only meets recorded replies' });

    const later = createFakeApi(kind, () => ({ text: LATER_ANSWER }));
    const isLasting = ['error', 'foreign', 'unfinished'].includes(meaning.end);
    let requests: string[] = [];
    let isRecorded = true;
    calls = [];
    answerModel = async (path, body) => {
      if (!body) return { status: 404, contentType: 'text/plain', body: 'Not found' };
      requests.push(body);
      if (isRecorded) {
        isRecorded = isLasting;
        return recording;
      }
      const answer = await later.answer(path, {}, body);
      return { ...answer, contentType: answer.headers['content-type'] ?? '' };
    };

    const conversation = `conversation-${++made}`;
    const first = await runTurn(conversation, { turn: 1, message: FIRST_QUESTION }, isWatched);
    const pieces = (first.events.match(/(?<=^data: ).*"model\.text".*/gm) ?? []).map((data) => JSON.parse(data));
    const streamed = pieces.flatMap((piece) => (piece.key === 'agent/1' ? piece.text : [])).join('');
    const observed = { ...first, hasSchema, calls, requests, streamed: isWatched ? streamed : undefined };
    [requests, isRecorded] = [[], false];
    const next = await runTurn(conversation, { turn: 2, message: 'The next question' }, isWatched);
    const usage = first.steps.find((step) => step.key === 'agent/1')?.reply?.usage;
    return { ...observed, usage, nextRequest: requests[0], isNextAnswered: next.output?.text === LATER_ANSWER };
  };

  return {
    play,
    async [Symbol.asyncDispose]() {
      await server.close(0);
      outside.close();
      rmSync(place.folder, { recursive: true });
    },
  };
}
