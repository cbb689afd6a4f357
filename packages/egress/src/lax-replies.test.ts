import { once } from 'node:events';
import { createServer } from 'node:net';
import { createServer as createTlsServer, getCACertificates, setDefaultCACertificates } from 'node:tls';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { acceptLaxReplies } from './lax-replies.ts';
import { get, open } from './testing/fixture.ts';
import { loopbackCertificate } from './testing/start-server.ts';

/** Answers each request with the next of these bytes, and hangs up after the last. */
async function device(replies: string[], tls = false) {
  const seen = { connections: 0, requests: 0 };
  const onSocket = (socket) => {
    seen.connections++;
    onTestFinished(() => socket.destroy());
    socket.on('error', () => {});
    socket.on('data', () => {
      const reply = replies[seen.requests++];
      socket[seen.requests === replies.length ? 'end' : 'write'](reply, 'latin1');
    });
  };
  const pem = loopbackCertificate();
  const server = tls ? createTlsServer({ cert: pem, key: pem }, onSocket) : createServer(onSocket);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { url: `${tls ? 'https' : 'http'}://127.0.0.1:${server.address().port}`, seen };
}

const ok = 'HTTP/1.1 200 OK\r\n';
const rest = 'X-A: a b\r\nContent-Length: 5\r\n\r\nhello';
const lax = {
  'bare line feeds': 'HTTP/1.0 200 OK\nX-A: a b\nContent-Length: 5\n\nhello',
  'mixed line ends, and no length': `${ok}X-A: a b\n\r\nhello`,
  'a space before the colon': `${ok}X-A : a b\r\nContent-Length\t: 5\r\n\r\nhello`,
  'a folded line': `${ok}X-A: a\r\n\t b\r\nContent-Length: 5\r\n\r\nhello`,
  'lines that are no headers': `${ok}Warning from line 3\r\n: x\r\nTwo Words: x\r\n${rest}`,
  'a control character': `${ok}X-A: a\x01b\r\nContent-Length: 5\r\n\r\nhello`,
  'a repeated length': `${ok}Content-Length: 5\r\n${rest}`,
  'a list of lengths': `${ok}X-A: a b\r\nContent-Length: 5, 5\r\n\r\nhello`,
  'a length of -1 before closing': `${ok}X-A: a b\r\nConnection: close\r\nContent-Length: -1\r\n\r\nhello`,
  'a length beside chunks': `${ok}X-A: a b\r\nContent-Length: 2\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nhello\r\n0\r\n\r\n`,
  'lax chunks': 'HTTP/1.1 200 OK\nX-A: a b\nTransfer-Encoding: chunked\n\n2  \nhe\n03;x=y\nllo\n0\nX-B: c\n\n',
  'an odd status line': `\r\nhttp/1.1  200\r\n${rest}`,
  'interim replies that nobody asked for': `HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Hints\nLink: x\n\n${ok}${rest}`,
};

test.each(Object.entries(lax))('reads a reply with %s', async (_, bytes) => {
  const { url, seen } = await device([bytes]);
  const { status, headers, body } = await open().request(get(url, { method: 'POST', body: 'x' }));
  expect([status, headers['x-a'], String(body), seen.requests]).toEqual([200, 'a b', 'hello', 1]);
});

test('reads one over TLS', async () => {
  const before = getCACertificates();
  setDefaultCACertificates([loopbackCertificate()]);
  onTestFinished(() => setDefaultCACertificates(before));
  const { url } = await device([lax['bare line feeds']], true);
  expect(String((await open().request(get(url))).body)).toBe('hello');
});

test('a connection is used again after a strict reply, and not after a lax one', async () => {
  const { url, seen } = await device([ok + rest, lax['a repeated length'], ok + rest]);
  const egress = open();
  const connections = [];
  for (let count = 0; count < 3; count++) {
    expect(String((await egress.request(get(url))).body)).toBe('hello');
    connections.push(seen.connections);
    // undici frees a connection in the turn after its reply.
    await new Promise(setImmediate);
  }
  expect(connections).toEqual([1, 1, 2]);
});

test.each([
  [`${ok}Content-Length: 4\r\n${rest}`, /with status 200.*Content-Length headers that disagree/, undefined],
  [`${ok}Content-Length: five\r\n\r\nhello`, /with status 200.*not a number/, undefined],
  [`${ok}Transfer-Encoding: gzip, chunked\r\n\r\n`, /with status 200.*Transfer-Encoding/, undefined],
  [`${ok}X-A: ${'a'.repeat(70_000)}\r\n\r\n`, /with status 200.*larger than the limit/, undefined],
  ['HTTP/1.1 500 Oops\r\nX-A: a', /with status 500.*ends before its headers/, 'answered'],
  [`${ok}Transfer-Encoding: chunked\r\n\r\nhello\r\n`, /chunk size/, undefined],
  ['HTTP/1.1 200 OK\nTransfer-Encoding: chunked\n\n2\nhello\n0\n\n', /chunk/, undefined],
  ['<html>Done</html>', /it is not HTTP/, undefined],
  ['HTTP/1.1 OK\r\n\r\n', /status line/, undefined],
  ['HTTP/1.1 100 Continue\r\n\r\n'.repeat(3000), /larger than the limit/, undefined],
])('says what is wrong with unreadable reply %#', async (bytes, cause, delivery) => {
  const { url, seen } = await device([bytes]);
  const error = await open()
    .request(get(url, { method: 'POST' }))
    .catch((thrown) => thrown);
  expect(error).toMatchObject({ code: 'bad_reply', delivery, retryable: false });
  expect(error.message).toMatch(`${url} replied`);
  expect(error.message).toMatch(cause);
  expect(seen.requests).toBe(1);
});

test('a lax reply that is cut short is not taken for a whole one', async () => {
  for (const framing of ['Content-Length: 9\n\nhello', 'Transfer-Encoding: chunked\n\n5\nhello\n']) {
    const { url } = await device([`HTTP/1.1 200 OK\n${framing}`]);
    await expect(open().request(get(url))).rejects.toMatchObject({ delivery: undefined });
  }
});

test('where the packets end makes no difference, and a body keeps its bytes', async () => {
  const passedOn = (packets: string[]) => {
    let passed = '';
    const socket = { write() {}, push: (bytes) => (passed += bytes.toString('latin1')) };
    acceptLaxReplies(socket);
    socket.write('GET');
    for (const packet of packets) socket.push(Buffer.from(packet, 'latin1'));
    return passed;
  };
  const body = fc.string({ unit: fc.constantFrom('\r', '\n', '0', '\xff', ' ', 'HTTP/1.1 200'), minLength: 1 });
  const heads = fc.constantFrom(`${ok}\r\n`, 'HTTP/1.0 200\n\n', 'HTTP/1.1 200\nTransfer-Encoding: chunked\n\nSIZE\n');
  await fc.assert(
    fc.property(heads, body, fc.array(fc.nat(80)), (head, content, places) => {
      const whole = head.replace('SIZE', content.length.toString(16)) + content;
      const cuts = [0, ...places.sort((a, b) => a - b)];
      const passed = passedOn(cuts.map((cut, index) => whole.slice(cut, cuts[index + 1])));
      expect(passed).toBe(passedOn([whole]));
      expect(passed.endsWith(`\r\n${content}`)).toBe(true);
    }),
    { seed: 1, numRuns: 300 },
  );
});
