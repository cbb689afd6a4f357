import { buffer } from 'node:stream/consumers';
import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formOf, noise } from '../../testing/files.ts';
import { readMultipart } from './multipart.ts';

/** Slower than the form comes, so that each file's part has to wait. */
const uploads = {
  async save({ name, content }) {
    await setImmediate();
    return { name, bytes: await buffer(content) };
  },
};

async function* cutAt(bytes, cuts) {
  for (const [index, from] of [0, ...cuts].entries()) yield bytes.subarray(from, cuts[index]);
}

test('a form gives the same fields wherever its chunks end, also at and inside its boundaries', async () => {
  const part = fc.record({ size: fc.constantFrom(0, 1, 5000, 70_000, 200_000), isFile: fc.boolean() });
  const property = fc.asyncProperty(
    fc.array(part, { maxLength: 4, minLength: 1 }),
    fc.nat(80),
    async (parts, shift) => {
      const wanted = parts.map(({ size, isFile }, index) => [
        `f${index}`,
        isFile ? { name: `${index}.bin`, bytes: noise(size, `${index}`) } : 'é'.repeat(size),
      ]);
      const entries = wanted.map(([name, value]) => [name, value.bytes ? new File([value.bytes], value.name) : value]);
      const [form, { 'content-type': type }] = await formOf(...entries);
      const boundaries = form.toString('latin1').matchAll(new RegExp(`\r\n--${type.split('=')[1]}`, 'g'));
      const cuts = Array.from(boundaries, ({ index }) => index + shift);
      const read = await readMultipart(cutAt(form, cuts), type, uploads);
      expect(isDeepStrictEqual([...read], wanted)).toBe(true);
    },
  );
  await fc.assert(property, { seed: 18, numRuns: 300 });
});

test('a file in base64 is decoded, and a Windows path is no escape', async () => {
  const lines = noise(100_000).toString('base64').replace(/.{76}/g, '$&\r\n');
  const head =
    'Content-Disposition: form-data; name="f"; filename="C:\\new\\a.bin"\r\nContent-Transfer-Encoding: base64';
  const form = Buffer.from(`--b\r\n${head}\r\n\r\n${lines}\r\n--b--\r\n`);
  const [[, file]] = await readMultipart(cutAt(form, [1001]), 'multipart/form-data; boundary=b', uploads);
  expect([file.name, file.bytes.equals(noise(100_000))]).toEqual(['C:\\new\\a.bin', true]);
});
