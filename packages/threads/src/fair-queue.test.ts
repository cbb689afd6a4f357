import { expect, test } from 'vitest';
import { FairQueue } from './fair-queue.ts';

function queueOf(places: number, owners: string) {
  const queue = new FairQueue(places);
  for (const owner of owners) queue.add({ owner });
  return queue;
}

function admitAll(queue: FairQueue<{ owner: string }>, { finish }: { finish: boolean }) {
  let order = '';
  for (let call = queue.next(); call; call = queue.next()) {
    queue.admit(call);
    if (finish) queue.finish(call);
    order += call.owner;
  }
  return order;
}

test('owners take turns', () => {
  expect(admitAll(queueOf(1, 'aaabbc'), { finish: true })).toBe('abcaba');
});

test('the last place is kept for an owner who holds none', () => {
  const queue = queueOf(4, 'aaabbb');
  expect(admitAll(queue, { finish: false })).toBe('aba');
  queue.add({ owner: 'c' });
  queue.add({ owner: 'd' });
  expect(admitAll(queue, { finish: false })).toBe('c');
});
