import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { referenceFolder, references } from './references.ts';

test.each(references())('docs/reference/%s says what the schemas do', (name, text) => {
  const stored = readFileSync(join(referenceFolder, name), 'utf8');
  expect(stored, 'It is out of date. Run: npm run reference').toBe(text);
});
