import { createEgress } from '@bridle/egress';
import { startServer } from '@bridle/egress/testing';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { createProvider } from './provider.ts';
import { createFakeApi } from './testing/fake-api.ts';
import { API_KEY, plainRequest, setUp, targets } from './testing/harness.ts';
import { memoryEgress } from './testing/memory-egress.ts';

const { signal } = new AbortController();

/** The request that a step would send. No connection is opened. */
async function sentBy(settings) {
  const egress = memoryEgress(createFakeApi(settings.kind, () => ({ text: 'Yes.' })));
  await createProvider({ name: 'acme', mayBePrivate: false, ...settings }, egress).model('m')(plainRequest());
  return egress.sent[0];
}

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['openai', 'https://api.openai.com/v1/responses', 'authorization'],
  ['anthropic', 'https://api.anthropic.com/v1/messages', 'x-api-key'],
  ['google', 'https://generativelanguage.googleapis.com/v1beta/models/m:generateContent', 'x-goog-api-key'],
  ['openai-compatible', 'http://localhost:11434/v1/chat/completions', 'authorization'],
])('%s has its own address and header, and ignores the environment', async (kind, address, header) => {
  for (const vendor of ['OPENAI', 'ANTHROPIC', 'GOOGLE_GENERATIVE_AI']) {
    vi.stubEnv(`${vendor}_API_KEY`, 'from-environment');
    vi.stubEnv(`${vendor}_BASE_URL`, 'https://environment.test');
  }
  const sent = await sentBy({ kind, apiKey: ` ${API_KEY}\n` });
  expect(sent).toMatchObject({ url: new URL(address), maxRedirects: 0, mayBePrivate: false });
  expect(sent.headers[header]).toBe(header === 'authorization' ? `Bearer ${API_KEY}` : API_KEY);
  expect((await sentBy({ kind })).headers).not.toHaveProperty(header);
});

test.each([
  [' https://proxy.test/v1/ ', 'https://proxy.test/v1/chat/completions'],
  ['https://proxy.test/v1/chat/completions?api-version=1', 'https://proxy.test/v1/chat/completions?api-version=1'],
  ['https://api.openai.com.proxy.test/v1', 'https://api.openai.com.proxy.test/v1/chat/completions'],
  ['https://proxy.test/v1/responses/?api-version=1', 'https://proxy.test/v1/responses?api-version=1'],
  ['https://api.openai.com/v1/chat/completions', 'https://api.openai.com/v1/responses'],
  ['https://api.openai.com', 'https://api.openai.com/v1/responses'],
])('the base URL %j leads to %s', async (baseUrl, address) => {
  expect((await sentBy({ kind: 'openai', baseUrl })).url.href).toBe(address);
});

test.each([
  ['responses', 'https://proxy.test/v1/chat/completions', 'https://proxy.test/v1/responses'],
  ['chat-completions', undefined, 'https://api.openai.com/v1/chat/completions'],
])('the protocol %s outranks the address %s', async (protocol, baseUrl, address) => {
  expect((await sentBy({ kind: 'openai', protocol, baseUrl })).url.href).toBe(address);
});

test('refuses a base URL without a scheme', async () => {
  await expect(sentBy({ kind: 'openai', baseUrl: 'proxy.test:8080' })).rejects.toMatchObject({
    code: 'invalid_provider',
  });
});

test.each(['openai', 'anthropic', 'google'] as const)('hangs up on a failed stream from %s', async (kind) => {
  const closed = Promise.withResolvers();
  const error = { code: 400, type: 'invalid_request_error', status: 'INVALID_ARGUMENT', message: 'No' };
  const server = await startServer((_, response) => {
    response.on('close', closed.resolve).write(`data: ${JSON.stringify({ type: 'error', error })}\n\n`);
  });
  const egress = createEgress();
  onTestFinished(() => server.close().then(() => egress.close()));
  const model = createProvider({ name: 'acme', kind, baseUrl: server.url, mayBePrivate: true }, egress).model('m');
  await expect(model({ ...plainRequest(), onText() {} })).rejects.toMatchObject({ code: 'model_rejected' });
  await closed.promise;
});

test.each(targets)('%s lists every page of its chat models', async (target) => {
  const { provider } = await setUp({ target }, []);
  expect(await provider.listModels(signal)).toEqual(['fake-model', 'fake-model-mini']);
  expect(provider.model('a')).toBe(provider.model('a'));
});

test.each([
  [401, `{"error":{"message":"Bad key ${API_KEY}"}}`, 'refused the API key (HTTP 401): Bad key [redacted]. Check'],
  [404, '404 page not found', 'the base URL, which often ends in /v1.'],
  [503, '', 'failed to answer (HTTP 503). Check'],
  [200, 'Ollama is running', 'cannot be read: It is not JSON. Check the provider’s kind, protocol and base URL.'],
  [200, '{}', 'cannot be read: Invalid input: expected array, received undefined at data.'],
])('a list that answers %i %j says why, at once', async (status, body, detail) => {
  const server = await startServer((_, response) => response.writeHead(status).end(body));
  const egress = createEgress({ allowHosts: [] });
  onTestFinished(() => server.close().then(() => egress.close()));
  const settings = { name: 'acme', kind: 'openai', baseUrl: server.url, apiKey: API_KEY, mayBePrivate: true } as const;
  await expect(createProvider(settings, egress).listModels(signal)).rejects.toThrow(detail);
  expect(server.requests).toHaveLength(1);
});
