import { expect, test } from 'vitest';
import { transcriptOf } from './transcript.ts';

const usage = { input: 10, output: 5 };
const calling = { parts: [{ type: 'call', id: 'c', name: 'refund', arguments: '{}' }], finish: 'tool_calls', usage };
const answering = { parts: [{ type: 'text', text: 'Done' }], finish: 'stop', usage };

/** A turn of one call, with these fields on its two model steps. */
function recall(first, second, { value = 'receipt-7', reader = 'a/b' } = {}) {
  const steps = [
    { key: 'agent/1', model: 'a/b', prompt: 'Refund me', reply: calling, ...first },
    { key: 'agent/1/0', status: 'succeeded', value },
    { key: 'agent/2', model: 'a/b', ...second },
  ];
  return transcriptOf({ steps: new Map(steps.map((step) => [step.key, step])) }, 'agent', reader);
}

test('a call that 0.1.0 made from a filtered reply is recalled', () => {
  const [, , { results }] = recall({ reply: { ...calling, finish: 'content_filter' } }, { reply: answering });
  expect(results).toMatchObject([{ value: 'receipt-7' }]);
});

test('a budget that refused the next step leaves out a long result, and not a short one', () => {
  const told = (value) => recall({}, { error: { code: 'budget_exceeded' } }, { value })[2].results[0].value;
  expect([told('receipt-7'), told('x'.repeat(5000))]).toEqual(['receipt-7', expect.stringContaining('left out')]);
});

test('a reply keeps its counts only for the same model, and if its step had the memory of the first', () => {
  const counts = (recalled, reader?) =>
    recall({ recalled: 8 }, { reply: answering, recalled }, { reader })[3].reply.usage;
  expect([counts(8), counts(4), counts(8, 'other/model')]).toEqual([usage, {}, {}]);
});
