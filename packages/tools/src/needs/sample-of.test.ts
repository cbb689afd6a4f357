import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { sampleOf } from './sample-of.ts';

test('an excerpt keeps late fields and cuts no string', () => {
  const rows = Array.from({ length: 5000 }, (_, id) => (id === 4000 ? { id, late: 1 } : { id }));
  const sample = sampleOf({ rows, text: 'x'.repeat(9000), last: 1 }, 600);
  expect(sample).toMatchObject({ text: '(9000 characters left out)', last: 1 });
  expect(sample.rows.at(-1)).toEqual({ id: 4000, late: 1 });
});

test('an excerpt keeps to its size', async () => {
  const property = fc.property(fc.jsonValue({ depthSize: 'large' }), fc.integer({ min: 4, max: 200 }), (body, size) => {
    expect(JSON.stringify(sampleOf(body, size)).length).toBeLessThanOrEqual(size);
  });
  await fc.assert(property, { seed: 4, numRuns: 300 });
});
