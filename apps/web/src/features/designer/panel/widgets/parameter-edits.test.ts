import { builtInTools, type JsonObject, parameterSchemas } from '@bridle/flow';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { countClasses, fillOf, fixedOf } from '../../tool-facts.ts';
import { type Source, sourceOf, withSource } from './parameter-edits.ts';

test('choosing who fills one parameter never changes who fills another', async () => {
  const choices = fc.array(fc.tuple(fc.nat(), fc.constantFrom<Source>('unset', 'author', 'model')));
  await fc.assert(
    fc.property(fc.constantFrom(...Object.values(builtInTools)), choices, (tool, choices) => {
      const names = Object.keys(parameterSchemas(tool));
      const sources = (config: JsonObject) =>
        Object.fromEntries(names.map((name) => [name, sourceOf(fixedOf(config), fillOf(config, tool), name)]));
      let config: JsonObject = {};
      for (const [index, source] of choices) {
        const name = names[index % names.length];
        const expected = { ...sources(config), [name]: source };
        config = withSource(config, tool, name, source, true);
        expect(sources(config)).toEqual(expected);
      }
    }),
    { seed: 1 },
  );
});

test('the default fill is left unsaid', () => {
  expect(withSource({}, builtInTools.send_email, 'to', 'author', true)).toEqual({ with: { to: '' } });
});

test('parameters are counted by what they read', () => {
  const headers = { a: 'Bearer {{ secrets.TOKEN }}', b: '{{ customer.id }}', c: 'secrets.TOKEN', d: '{{ unfinished' };
  expect(countClasses({ with: { headers } }, builtInTools.http_request, true)).toEqual([
    ['ai', 1],
    ['customer', 1],
    ['secret', 1],
    ['fixed', 2],
  ]);
});
