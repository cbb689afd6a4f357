import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { emptyRunState } from '@bridle/flow';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { SingleProcess } from '../cluster/single-process.ts';
import { askWithin } from './ask-within.ts';
import { TokenMeter } from './token-meter.ts';

const step = fc.record({
  text: fc.string({ unit: 'grapheme', maxLength: 40 }),
  wants: fc.integer({ min: 1, max: 400 }),
  maxTokens: fc.option(fc.integer({ min: 400, max: 900 }), { nil: undefined }),
  customer: fc.constantFrom('ann', 'bob'),
  breaksOff: fc.boolean(),
});

/** Stored usage and reservations, which are read and committed after the given numbers of yields to the event loop. */
function storage(delays) {
  const [spent, reserved] = [{ flow: 0, ann: 0, bob: 0 }, new Map()];
  let waits = 0;
  async function later(work) {
    for (let yields = delays[waits++ % delays.length]; yields > 0; yields--) await yieldToEventLoop();
    return work();
  }
  const meter = new TokenMeter(
    (_owner, _scope, subject) => later(() => ({ credits: 0, tokens: spent[subject] })),
    () => later(() => [...reserved.values()]),
    new SingleProcess(),
  );
  function payer(id, customer, budgets) {
    let stored = Promise.resolve();
    const write = (change) => {
      stored = stored.then(() => later(change));
    };
    const spend = ({ input = 0, output = 0 }) =>
      write(() => {
        reserved.delete(id);
        for (const subject of ['flow', customer]) spent[subject] += input + output;
      });
    return {
      id,
      owner: 'owner',
      budgets: async () => budgets,
      commit: () => stored,
      reserve: (reservation) =>
        write(() => reserved.set(id, { ...reservation, id, flowIds: ['flow'], customer, at: 0 })),
      lose: spend,
      answer: ({ usage }) => spend(usage),
    };
  }
  return { spent, reserved, later, meter, payer };
}

test('in any order of reads, commits and answers, no budget is passed, and no step fails while all would fit', async () => {
  const limit = fc.oneof(fc.nat(3000), fc.nat(20_000));
  const property = fc.asyncProperty(
    fc.array(fc.nat(12), { minLength: 50 }),
    fc.array(step, { minLength: 1, maxLength: 12 }),
    limit,
    limit,
    async (delays, steps, ofFlow, ofCustomer) => {
      const { spent, reserved, later, meter, payer } = storage(delays);
      const applied = (scope, subject, tokens) => ({
        scope,
        subject,
        budget: { day: { tokens } },
        run: emptyRunState(),
      });
      let billed = 0;
      const ask = async ({ text, wants, maxTokens, customer, breaksOff }, index) => {
        // The worst tokenizer: a token for each byte.
        const model = ({ outputLimit, onLostTry }) =>
          later(() => {
            const usage = { input: Buffer.byteLength(text) + 20, output: Math.min(wants, outputLimit) };
            billed += usage.input + usage.output;
            if (!breaksOff) return { parts: [], finish: usage.output < wants ? 'length' : 'stop', usage };
            onLostTry(usage);
            throw Object.assign(new Error(), { code: 'lost' });
          });
        const budgets = [applied('flow', 'flow', ofFlow), applied('customer', customer, ofCustomer)];
        const paying = payer(String(index), customer, budgets);
        const { signal } = new AbortController();
        const request = { messages: [{ role: 'user', text }], tools: [], options: { maxTokens }, signal };
        const outcome = await later(() => askWithin(meter, paying, model, request)).catch((error) => error);
        await paying.commit();
        return outcome.finish ?? outcome.code;
      };
      const outcomes = await Promise.all(steps.map(ask));

      expect([spent.flow, reserved.size]).toEqual([billed, 0]);
      expect(billed).toBeLessThanOrEqual(ofFlow);
      expect(Math.max(spent.ann, spent.bob)).toBeLessThanOrEqual(ofCustomer);
      const most = steps.reduce((sum, { text, wants }) => sum + Buffer.byteLength(text) + 100 + wants, 0);
      const allowed = most <= Math.min(ofFlow, ofCustomer) ? ['stop', 'lost'] : ['stop', 'lost', 'budget_exceeded'];
      expect(allowed).toEqual(expect.arrayContaining(outcomes));
    },
  );
  await fc.assert(property, { seed: 14, numRuns: 300 });
});
