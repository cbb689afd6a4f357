import { type FilterImplOptions, Liquid } from 'liquidjs';
import { limits } from '../limits.ts';
import { filters } from './filters.ts';

/** The one Liquid engine: bounded, and with no way to a file. It parses, and runs tags. `compileValue` does the rest. */
export const liquid = new Liquid({
  templates: {},
  ownPropertyOnly: true,
  strictFilters: true,
  groupedExpressions: true,
  timezoneOffset: 0,
  locale: 'en-US',
  parseLimit: limits.templateCharacters,
  renderLimit: limits.templateMilliseconds,
  memoryLimit: 4 * limits.valueCharacters,
});

// The first four load other templates; the rest write data without passing through the encoding of `{{ }}`.
for (const tag of ['include', 'render', 'layout', 'block', 'echo', 'cycle', 'tablerow']) delete liquid.tags[tag];
delete liquid.filters.sample;
for (const [name, filter] of filters) liquid.registerFilter(name, filter as unknown as FilterImplOptions);
