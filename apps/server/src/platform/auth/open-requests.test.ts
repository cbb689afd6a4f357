import { EventEmitter } from 'node:events';
import { BridleError } from '@bridle/flow';
import { expect, test, vi } from 'vitest';
import { OpenRequests } from './open-requests.ts';

test('what no change announces ends a wait within ten seconds, and an outage does not', async () => {
  vi.useFakeTimers();
  const requests = new OpenRequests({ afterClear: () => undefined });
  const recheck = vi
    .fn()
    .mockRejectedValueOnce(new BridleError('storage_unavailable', 'The database is away.'))
    .mockRejectedValue(new BridleError('unauthorized', 'This key has expired.'));
  const outgoing = Object.assign(new EventEmitter(), { req: { complete: true, socket: {} } });
  const refused = vi.fn();
  requests.whileAllowed({ principal: { workspace: 'one' }, outgoing, recheck }, new Promise(() => {})).catch(refused);

  await vi.advanceTimersByTimeAsync(10_000);
  expect([recheck.mock.calls.length, refused.mock.calls]).toEqual([1, []]);
  await vi.advanceTimersByTimeAsync(20_000);
  expect([recheck.mock.calls.length, refused.mock.calls]).toMatchObject([2, [[{ code: 'unauthorized' }]]]);
  requests.close();
});
