import { BridleError } from '@bridle/flow';
import { describe, expect, test, vi } from 'vitest';
import { get, loopback, open, serve } from './testing/fixture.ts';

const timeout = new BridleError('timeout', 'Too slow.');

describe('the guard', () => {
  test.each(['127.0.0.1', '2130706433', '0x7f.1', '0177.0.0.1', '127.1', '[::ffff:127.0.0.1]', 'name.test'])(
    'refuses loopback written as %s',
    async (host) => {
      const server = await serve((_, response) => response.end());
      const error = await open({})
        .request(get(`http://${host}:${server.port}/path?key=1`))
        .catch((thrown) => thrown);
      expect(error).toMatchObject({ code: 'address_blocked', delivery: 'refused', retryable: false });
      expect(error.message).toContain('BRIDLE_ALLOW_HOSTS');
      expect(error.message).not.toMatch(/path|key=/);
      expect(server.requests).toEqual([]);
    },
  );

  test('refuses a name if any of its addresses is not allowed', async () => {
    const server = await serve((_, response) => response.end());
    const resolve = async () => [...loopback, { address: '::ffff:127.0.0.1', family: 6 }, { address: 'x', family: 4 }];
    const egress = open({ allowHosts: [server.host], resolve });
    await expect(egress.request(get(`http://a.test:${server.port}`))).rejects.toMatchObject({
      code: 'address_blocked',
    });
  });

  test('connects to the answer that it checked, and keeps the connection', async () => {
    const ports = new Set();
    const server = await serve((_, response) => response.end(`${ports.add(response.socket?.remotePort).size}`));
    const resolve = vi.fn(async () => loopback);
    const egress = open({ allowHosts: [server.host], resolve });
    for (let count = 0; count < 10; count++) await egress.request(get(`http://a.test:${server.port}`));
    expect(resolve).toHaveBeenCalledTimes(ports.size);
    expect(ports.size).toBeLessThanOrEqual(2);
  });

  test('lends no unguarded connection to a guarded request', async () => {
    const server = await serve((_, response) => response.end());
    const egress = open({});
    const url = `http://a.test:${server.port}`;
    expect((await egress.request(get(url, { mayBePrivate: true }))).status).toBe(200);
    await expect(egress.request(get(url))).rejects.toMatchObject({ code: 'address_blocked' });
  });
});

describe('delivery', () => {
  test('is unsent when the name is not found, or TLS fails', async () => {
    const server = await serve((_, response) => response.end());
    const unsent = { code: 'unreachable', delivery: 'unsent', retryable: true };
    await expect(open({ resolve: async () => [] }).request(get('http://a.test'))).rejects.toMatchObject(unsent);
    await expect(open().request(get(`https://${server.host}`))).rejects.toMatchObject(unsent);
  });

  test('is unsent when aborted while connecting, and nothing is sent later', async () => {
    const server = await serve((_, response) => response.end());
    const controller = new AbortController();
    const resolve = async () => {
      controller.abort(timeout);
      return loopback;
    };
    const egress = open({ allowHosts: [server.host], resolve });
    const url = `http://a.test:${server.port}`;
    const request = get(`${url}/given-up`, { method: 'POST', signal: controller.signal });
    await expect(egress.request(request)).rejects.toMatchObject({ code: 'timeout', delivery: 'unsent' });
    await egress.request(get(`${url}/next`));
    expect(server.requests.map((seen) => seen.url)).toEqual(['/next']);
  });

  test.each(['GET', 'POST'])('is unknown when a %s gets no reply, and it is not sent again', async (method) => {
    const server = await serve((_, response) => response.destroy());
    const error = { code: 'connection_lost', delivery: undefined };
    await expect(open().request(get(server.url, { method }))).rejects.toMatchObject(error);
    expect(server.requests).toHaveLength(1);
  });

  test('is unknown when aborted while waiting, and the connection closes', async () => {
    const controller = new AbortController();
    const closed = Promise.withResolvers();
    const server = await serve((_, response) => {
      response.on('close', closed.resolve);
      controller.abort(timeout);
    });
    await expect(open().request(get(server.url, { signal: controller.signal }))).rejects.toBe(timeout);
    await closed.promise;
  });

  test.each([
    [500, 'answered'],
    [200, undefined],
  ])('when the body of a %i breaks off, is %s', async (status, delivery) => {
    const server = await serve((_, response) => response.writeHead(status).write('half', () => response.destroy()));
    await expect(open().request(get(server.url))).rejects.toMatchObject({ delivery });
  });

  test('is refused for a header that cannot be sent', async () => {
    const server = await serve((_, response) => response.end());
    const request = get(server.url, { headers: { 'x-a': 'a\r\nb: c' } });
    await expect(open().request(request)).rejects.toMatchObject({ delivery: 'refused' });
  });
});

describe('a stream', () => {
  test('gives chunks as they come, and fails with the reason of an abort', async () => {
    const server = await serve((_, response) => response.write('one'));
    const controller = new AbortController();
    const { body } = await open().stream(get(server.url, { signal: controller.signal }));
    const chunks = body[Symbol.asyncIterator]();
    expect(String((await chunks.next()).value)).toBe('one');
    controller.abort(timeout);
    await expect(chunks.next()).rejects.toMatchObject({ code: 'timeout', delivery: undefined });
  });

  test('carries a large body whole', async () => {
    const server = await serve((_, response) => response.end(Buffer.alloc(5_000_000)));
    const { body } = await open().stream(get(server.url));
    expect(Buffer.concat(await Array.fromAsync(body))).toHaveLength(5_000_000);
  });

  test('closes the connection when its reader stops', async () => {
    const closed = Promise.withResolvers();
    const server = await serve((_, response) => response.on('close', () => closed.resolve('closed')).write('one'));
    for await (const _ of (await open().stream(get(server.url))).body) break;
    expect(await closed.promise).toBe('closed');
  });
});
