import { deepEqual } from 'node:assert/strict';
import type { JsonObject } from '../../packages/flow/src/json/json.ts';
import { compileShape } from '../../packages/flow/src/shaping/compile-shape.ts';
import { medianMs, numbers, type Probe, type Reading } from './probe.ts';

const ORDER_BYTES = 100;

/** Two fields of every order, with no cap, and the exact sum of prices that come as text. */
export const shaping: Probe = async () => {
  const shaped = compileShape({
    show: ['orders[].id', 'orders[].status'],
    limit: {},
    derive: { total: { op: 'sum', of: 'orders[].price' } },
  });
  const readings: Reading[] = [];
  for (const megabytes of [5, 15]) {
    const count = (megabytes * 1e6) / ORDER_BYTES;
    const rest = { status: 'shipped', email: 'someone@example.com', note: 'By the door' };
    const orders = numbers(count).map((id) => ({ id, price: (id / 100).toFixed(2), ...rest }));
    const expected = [(count * (count - 1)) / 200, { id: count - 1, status: 'shipped' }];
    const shape = (): void => {
      const result = shaped({ orders }) as JsonObject;
      deepEqual([result.total, (result.orders as JsonObject[])[count - 1]], expected);
    };
    readings.push([`Shaping ${megabytes} MB, ms`, await medianMs(5, shape)]);
  }
  return readings;
};
