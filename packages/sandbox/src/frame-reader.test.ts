import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { frameReader } from './frame-reader.ts';
import { frameHeader, payloadBytes } from './frames.ts';

test('frames are the same however the stream is cut', async () => {
  const frames = fc.array(fc.tuple(fc.nat(255), fc.string()));
  const property = fc.property(frames, fc.integer({ min: 1, max: 40 }), (sent, step) => {
    const stream = Buffer.concat(sent.flatMap(([kind, text]) => [frameHeader(kind, text.length), Buffer.from(text)]));
    const received: unknown[] = [];
    const read = frameReader((kind, payload) => received.push([kind, payload.toString()]));
    for (let start = 0; start < stream.length; start += step) read(stream.subarray(start, start + step));
    expect(received).toEqual(sent);
  });
  await fc.assert(property, { seed: 1 });
});

test('an oversized frame is refused at its header', () => {
  expect(() => frameReader(() => {})(frameHeader(1, payloadBytes + 1))).toThrow('too long');
});
