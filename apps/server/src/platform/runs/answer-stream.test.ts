import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { answerDeltas } from './answer-stream.ts';

const flow = { dialogue: { answeringAgents: new Set(['helper']), answeringSteps: new Set(['helper/1']) } };
const started = { type: 'model.started', key: 'helper/1', parent: 'helper' };
const ended = (output) => ({ type: 'run.ended', status: 'succeeded', output });
const spoken = (words) =>
  words.map((text, index) => ({
    type: 'model.text',
    key: 'helper/1',
    text,
    upTo: words.slice(0, index + 1).join('').length,
  }));
const deltasOf = (events) =>
  Array.fromAsync(
    answerDeltas(
      flow,
      [{ type: 'step.started', key: 'helper' }, ...events].map((event) => [{ event }]),
      'key',
    ),
  );

test('the pieces add up to the answer, whatever text a slow reader has missed', async () => {
  const pieces = fc.array(fc.tuple(fc.string({ minLength: 1 }), fc.boolean()));
  const property = fc.asyncProperty(pieces, async (all) => {
    const words = all.map(([word]) => word);
    const heard = spoken(words).filter((_, index) => all[index][1]);
    expect((await deltasOf([started, ...heard, ended(words.join(''))])).join('')).toBe(words.join(''));
  });
  await fc.assert(property, { seed: 8 });
});

test('a model that starts over is never spliced to what it said before', async () => {
  const events = [started, ...spoken(['Yes ']), started, ...spoken(['Not ', 'now']), ended('Not now')];
  await expect(deltasOf(events)).rejects.toMatchObject({ code: 'answer_changed' });
});
