import { expect, test } from 'vitest';
import { askedShare, seenShare } from './tallies.ts';

test('a call says how much the model filled, and how much of the reply it saw', () => {
  const sample = { id: 1, owner: { name: 'Ada' }, items: [{ name: 'a', cost: 1 }, { name: 'b' }] };
  const step = {
    asked: { params: { order: 7 } },
    sent: { arguments: { url: '/orders', params: { order: 7, currency: 'EUR' } } },
    value: { items: [{ name: 'a' }, { name: 'b' }] },
    answered: { status: 200, sample },
  };
  expect([askedShare(step), seenShare(step)]).toEqual(['1 of 3 parameters', '1 of 4 fields']);
  expect(seenShare({ ...step, answered: { status: 200, sample, excerpt: true } })).toBeUndefined();
});
