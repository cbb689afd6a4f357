import { expect, test } from 'vitest';
import { toolUseOf } from './tool-use.ts';

function useOf(traits) {
  const spec = { name: 'rows', custom: { definition: {} }, ...traits };
  return toolUseOf(
    { config: {} },
    { spec, approval: 'never', openPaths: [], secrets: ['DATABASE'], customerFields: [] },
  );
}

test('an account’s tool that reaches no host still brings untrusted and private text, unless it is pure', () => {
  expect(useOf({})).toMatchObject({ bringsText: true, bringsPrivate: true });
  expect(useOf({ isPure: true })).toMatchObject({ bringsText: false, bringsPrivate: false });
});
