import { once } from 'node:events';
import { limits } from '@bridle/flow';
import { expect, test, vi } from 'vitest';
import type { SandboxRequest } from './index.ts';
import { body, useSandbox } from './testing/calls.ts';

const { call, failure } = useSandbox();
const imports = `import json
from urllib.request import Request, urlopen
from urllib.error import HTTPError
from pyodide.http import open_url, pyfetch
URL = "https://shop.invalid/a"
`;
const answering = (status: number, content: string) =>
  vi.fn(async (_request: SandboxRequest) => ({
    status,
    headers: { 'content-type': 'application/json', 'content-length': '1' },
    url: 'https://shop.invalid/final',
    body: Buffer.from(content),
  }));

test('urllib goes through the host', async () => {
  const request = answering(201, '{"é": 1}');
  const source = body(
    'with urlopen(Request(URL, b"\\xff\\n", {"X-Key": "k"}, method="put")) as reply:',
    '    return reply.status, reply.url, reply.getheader("Content-Type"), json.load(reply)',
  );
  expect(await call(imports + source, {}, { request })).toEqual([
    201,
    'https://shop.invalid/final',
    'application/json',
    { é: 1 },
  ]);
  const sent = request.mock.calls[0]?.[0];
  expect(sent).toMatchObject({ method: 'PUT', url: 'https://shop.invalid/a', headers: { 'x-key': 'k' } });
  expect(sent?.body).toEqual(Buffer.of(255, 10));
  expect(sent?.signal.aborted).toBe(true);
});

test('an error status is an HTTPError', async () => {
  const source = body('try: urlopen(URL)', 'except HTTPError as error: return error.code, error.read().decode()');
  expect(await call(imports + source, {}, { request: answering(404, 'gone') })).toEqual([404, 'gone']);
});

test('pyodide.http goes through the host', async () => {
  const request = answering(200, '[1]');
  const source = `${imports}async def run():
    reply = await pyfetch(URL, method="POST", body="hi")
    return reply.ok, await reply.json(), open_url(URL).read()`;
  expect(await call(source, {}, { request })).toEqual([true, [1], '[1]']);
  expect(request.mock.calls.map(([{ method, body }]) => `${method} ${body}`)).toEqual(['POST hi', 'GET undefined']);
});

test("the host's refusal is raised in Python", async () => {
  const error = await failure(imports + body('urlopen(URL)'));
  expect(error).toMatchObject({ message: expect.stringContaining('This test has no network.'), data: { line: 7 } });
});

test("a request's own timeout", async () => {
  const request = ({ signal }: SandboxRequest) => once(signal, 'abort').then(() => Promise.reject(signal.reason));
  const error = await failure(imports + body('urlopen(URL, timeout=0.05)'), {}, { request });
  expect(error.message).toBe('TimeoutError: The request timed out after 0.05 s.');
});

test('bodies pass up to their limits', async () => {
  const request = answering(200, 'x'.repeat(limits.replyBytes));
  const source = `${imports}def run(size): return len(urlopen(URL, bytes(size)).read())`;
  expect(await call(source, { size: limits.bodyBytes }, { request })).toBe(limits.replyBytes);
  expect((await failure(source, { size: limits.bodyBytes + 1 }, { request })).message).toContain('limit of 10 MB');
});

test('the number of requests is capped', async () => {
  const request = answering(200, '');
  expect((await failure(imports + body('while True: urlopen(URL)'), {}, { request })).code).toBe('too_many_requests');
  expect(request).toHaveBeenCalledTimes(100);
});
