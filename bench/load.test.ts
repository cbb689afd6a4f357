import { once } from 'node:events';
import { createServer } from 'node:http';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { applyLoad } from './load.ts';
import { readResponse } from './read-response.ts';

async function serve(answer) {
  const served = { count: 0 };
  const server = createServer((_request, response) => answer(response, ++served.count)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${server.address().port}/run`;
  return { served, target: { url, headers: {}, input: {}, answer: { sky: '☀' } } };
}

test('counts exactly the requests that the server answered', async () => {
  const { served, target } = await serve((response) => response.end('{"sky":"☀"}'));
  const { answers } = await applyLoad(target, 4, 0.05);
  expect(answers).toBe(served.count);
  expect(answers).toBeGreaterThanOrEqual(4);
});

test.each([
  ['a wrong body', (response) => response.end('{"sky":"grey"}'), /answered 200 {"sky":"grey"}/],
  ['a wrong status', (response) => response.writeHead(202).end('{"sky":"☀"}'), /answered 202/],
  ['a dropped connection', (response) => response.socket.end(), /closed the connection/],
])('%s among right answers fails the load', async (_fault, misbehave, message) => {
  const { target } = await serve((response, count) =>
    count === 5 ? misbehave(response) : response.end('{"sky":"☀"}'),
  );
  await expect(applyLoad(target, 1, 20)).rejects.toThrow(message);
});

test('a response is read when its last byte is there, and no sooner', async () => {
  const piece = fc.string({ unit: fc.constantFrom('a', '0', '\r', '\n'), minLength: 1, maxLength: 40 });
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 4 }), fc.boolean(), (pieces, chunked) => {
      const body = pieces.join('');
      const chunks = [...pieces, ''].map((text) => `${text.length.toString(16)}\r\n${text}\r\n`).join('');
      const framed = chunked
        ? `Transfer-Encoding: chunked\r\n\r\n${chunks}`
        : `Content-Length: ${body.length}\r\n\r\n${body}`;
      const whole = `HTTP/1.1 200 OK\r\n${framed}`;
      expect(readResponse(whole)).toEqual({ status: 200, body });
      for (let end = 0; end < whole.length; end++) expect(readResponse(whole.slice(0, end))).toBeUndefined();
    }),
    { seed: 1 },
  );
});
