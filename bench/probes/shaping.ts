import { deepEqual } from 'node:assert/strict';
import { compileShape } from '../../packages/flow/src/shaping/compile-shape.ts';
import { medianMs, numbers, type Probe, type Reading } from './probe.ts';

const ORDER_BYTES = 100;

export const shaping: Probe = async () => {
  const shaped = compileShape({
    show: ['orders[].id', 'orders[].status'],
    limit: { orders: 1 },
    derive: { total: { op: 'sum', of: 'orders[].price' }, count: { op: 'count', of: 'orders[]' } },
  });
  const readings: Reading[] = [];
  for (const megabytes of [5, 15]) {
    const count = (megabytes * 1e6) / ORDER_BYTES;
    const order = { status: 'shipped', price: '0.10', email: 'someone@example.com', note: 'By the door' };
    const orders = numbers(count).map((id) => ({ id, ...order }));
    const expected = { orders: [{ id: 0, status: 'shipped' }], total: count / 10, count };
    readings.push([`Shaping ${megabytes} MB, ms`, await medianMs(5, () => deepEqual(shaped({ orders }), expected))]);
  }
  return readings;
};
