import { expect, onTestFinished, test, vi } from 'vitest';
import { createEgress } from './create-egress.ts';
import { startServer } from './testing/start-server.ts';

const { signal } = new AbortController();
const toLoopback = async () => [{ address: '127.0.0.1', family: 4 }];

async function listening() {
  const server = await startServer(() => {});
  onTestFinished(server.close);
  return server;
}

test('a socket is refused a private address, however it is spelled or named', async () => {
  const { port } = await listening();
  const egress = createEgress({ allowHosts: [`db.test:${port + 1}`], resolve: toLoopback });
  for (const host of ['127.0.0.1', '0x7f.1', '2130706433', '::ffff:127.0.0.1', 'db.test'])
    await expect(egress.connect({ host, port, signal })).rejects.toMatchObject({
      code: 'address_blocked',
      delivery: 'refused',
    });
  for (const host of ['db.test@127.0.0.1', '127.0.0.1/', ''])
    await expect(egress.connect({ host, port, signal })).rejects.toMatchObject({ code: 'invalid_request' });
});

test('a socket goes to the address that was checked, and says what stopped it', async () => {
  const { port, close } = await listening();
  const resolve = vi.fn(toLoopback);
  const egress = createEgress({ allowHosts: [`db.test:${port}`], resolve });
  const socket = await egress.connect({ host: 'db.test', port, signal });
  expect([socket.remoteAddress, socket.remotePort, resolve.mock.calls.length]).toEqual(['127.0.0.1', port, 1]);
  socket.destroy();
  await close();
  const message = `Could not reach db.test:${port}: it refused the connection.`;
  await expect(egress.connect({ host: 'db.test', port, signal })).rejects.toMatchObject({
    message,
    delivery: 'unsent',
  });
  resolve.mockReturnValue(new Promise(() => {}));
  const stalled = egress.connect({ host: 'db.test', port, signal: AbortSignal.timeout(1) });
  await expect(stalled).rejects.toMatchObject({ delivery: 'unsent' });
});
