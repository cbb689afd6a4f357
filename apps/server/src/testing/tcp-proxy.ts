import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/** Stands before a server, for one test. Once it has passed on a text that matches `cutAt`, it drops the answer. */
export async function startProxy({ port }) {
  const sockets = new Set<ReturnType<typeof connect>>();
  const proxy = { port: 0, cutAt: undefined };
  const server = createServer((client) => {
    const upstream = connect(port, '127.0.0.1');
    let isCut = false;
    client.on('data', (bytes) => {
      isCut ||= proxy.cutAt?.test(bytes.toString());
      if (isCut) proxy.cutAt = undefined;
      upstream.write(bytes);
    });
    upstream.on('data', (bytes) => (isCut ? client.destroy() : client.write(bytes)));
    for (const socket of [client, upstream]) {
      sockets.add(socket);
      socket.on('error', () => {}).on('close', () => [client.destroy(), upstream.destroy()]);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return Object.assign(proxy, { port: server.address().port });
}
