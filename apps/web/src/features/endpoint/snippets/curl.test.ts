import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { curlSnippet } from './curl.ts';

test('a shell hands curl the input exactly as it is', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'\'"\\$`!@ \n#;&a%é') });
  await fc.assert(
    fc.property(fc.oneof(text, fc.dictionary(text, text)), (input) => {
      const line = curlSnippet({ url: 'http://bridle.test/run/echo', key: 'key', mode: 'waiting', input });
      const printLastArgument = 'curl() { for last; do :; done; printf %s "$last"; }';
      expect(execFileSync('sh', ['-c', `${printLastArgument}\n${line}`]).toString()).toBe(JSON.stringify(input));
    }),
    { seed: 1, numRuns: 50 },
  );
});
