import { defaultOperators, type FilterImplOptions, Liquid, type Operators, toValue } from 'liquidjs';
import { limits } from '../limits.ts';
import { filters } from './filters.ts';

const operators: Operators = { ...defaultOperators };
for (const name of ['<', '<=', '>', '>=']) {
  const compare = defaultOperators[name] as (left: unknown, right: unknown) => boolean;
  // JavaScript would count a missing value as 0, so that `missing < 3` held.
  operators[name] = (left: unknown, right: unknown): boolean =>
    (toValue(left) ?? null) !== null && (toValue(right) ?? null) !== null && compare(left, right);
}

/** The one Liquid engine: strict, bounded, and with no way to a file. */
export const liquid = new Liquid({
  templates: {},
  ownPropertyOnly: true,
  strictVariables: true,
  strictFilters: true,
  lenientIf: true,
  groupedExpressions: true,
  operators,
  timezoneOffset: 0,
  locale: 'en-US',
  parseLimit: limits.templateCharacters,
  renderLimit: limits.templateMilliseconds,
  memoryLimit: 4 * limits.valueCharacters,
});

// The first four load other templates; the rest write data without passing through the encoding of `{{ }}`.
for (const tag of ['include', 'render', 'layout', 'block', 'echo', 'cycle', 'tablerow']) delete liquid.tags[tag];
// A resumed step must render what it rendered before.
delete liquid.filters.sample;
for (const [name, filter] of Object.entries(filters))
  liquid.registerFilter(name, filter as unknown as FilterImplOptions);
