import { compileCondition } from '@bridle/flow';
import { expect, test } from 'vitest';
import { newRule, operators, parseRules, takesValue, typedValue, writeRules, writtenValue } from './rules.ts';

const typed = [
  '',
  '007',
  '1.50',
  '-3',
  'true',
  'nil',
  ' a and b ',
  'say "hi" \\',
  '{{ secrets.A }}',
  "$& it's FIELD",
  'é\t',
];

test('whatever is typed stays that value, under every operator', () => {
  for (const text of typed) {
    const value = writtenValue(text, 'a text');
    expect([typedValue(value), typedValue(writtenValue(text, 1))]).toEqual([text, text]);
    const condition = compileCondition(
      writeRules({ rules: [{ field: 'a', operator: 'is', value }], joiner: 'or' }),
      [],
    );
    expect([text, `${text}x`].map((a) => condition.fill({ values: { a }, now: 0 }))).toEqual([true, false]);
    for (const field of ['', 'order["a or b"][0].notes']) {
      const rules = Object.keys(operators).map((operator) => ({
        field,
        operator,
        value: takesValue(operator) ? value : newRule.value,
      }));
      expect(parseRules(writeRules({ rules, joiner: 'or' }))).toEqual({ rules, joiner: 'or' });
    }
  }
});

test('“does not contain” binds to its own rule, and an unfinished rule is refused', () => {
  const lacks = { field: 'a', operator: 'lacks', value: '"x"' };
  const condition = compileCondition(writeRules({ rules: [lacks, { ...lacks, value: 'b' }], joiner: 'and' }), []);
  expect(['x', 'y', 'z'].map((a) => condition.fill({ values: { a, b: 'y' }, now: 0 }))).toEqual([false, false, true]);
  const open = {
    rules: [
      { ...lacks, operator: 'is', value: '' },
      { ...lacks, value: '' },
    ],
    joiner: 'and',
  };
  expect(parseRules(writeRules(open))).toEqual(open);
  expect(() => compileCondition(writeRules(open), [])).toThrow();
  for (const operator of Object.keys(operators))
    expect(() =>
      compileCondition(writeRules({ rules: [lacks, { ...newRule, operator }], joiner: 'and' }), []),
    ).toThrow();
});

test.each(['a > 1 and b > 2 or c > 3', '(a | size) > 1', 'a', 'a == empty', 'a > 1 and', '{{ a > 1 }}', 'a > 1 b'])(
  '%s stays Liquid',
  (condition) => expect(parseRules(condition)).toBeUndefined(),
);
