import { filters as standardFilters } from 'liquidjs';
import { markdownToHtml } from '#markdown';
import { isFile } from '../files/file-value.ts';
import { asText } from '../json/json.ts';
import { parseForeignJson } from '../json/parse-json.ts';
import { dateFilters } from './date-filters.ts';
import { encodeSegment } from './encodings.ts';
import { type Filter, standardFilter } from './filter.ts';
import { formatFilters } from './format-filters.ts';
import { listFilters } from './list-filters.ts';
import { numberFilters, toNumber } from './number-filters.ts';
import { sizeOf } from './sizes.ts';
import { textFilters } from './text-filters.ts';
import { cutsText, keepingMarkersWhole } from './whole-markers.ts';

/** As in `JSON.stringify`. */
const WIDEST_INDENT = 10;

const json: Filter = function (value, space = 0) {
  const indent = typeof space === 'string' ? space.length : Number(space) || 0;
  this.context.memoryLimit.use(sizeOf(value, Math.max(0, Math.min(indent, WIDEST_INDENT))));
  return JSON.stringify(value, null, space as string | number);
};

const base64: Filter = function (value) {
  if (!isFile(value)) return textFilters.base64_encode?.call(this, value);
  const text = this.context.scope.files?.get(value.file);
  if (typeof text === 'string') return text;
  throw text ?? new Error(`The bytes of "${value.name}" are not at hand here. Encode it in a Set node before this one`);
};

// A resumed step must render what it rendered before.
const { sample: _, ...repeatable } = standardFilters as unknown as Record<string, Filter>;

/** Every filter: Liquid's, and those that Bridle adds or mends. */
export const filters: ReadonlyMap<string, Filter> = new Map(
  Object.entries<Filter>({
    ...repeatable,
    ...numberFilters,
    ...formatFilters,
    ...dateFilters,
    ...textFilters,
    ...listFilters,
    base64,
    json,
    jsonify: json,
    inspect: json,
    // Liquid would add a start of "1" and a length of "2" up to 12.
    slice(value, ...bounds) {
      const numbers = bounds.map((bound) => (typeof bound === 'string' ? Number(toNumber(bound, 'slice')) : bound));
      return standardFilter('slice').call(this, value, ...numbers);
    },
    raw: (value) => value,
    parse_json: (value) => (typeof value === 'string' ? parseForeignJson(value, 'The text') : value),
    markdown(value) {
      return markdownToHtml(asText(value), () => this.context.checkTime());
    },
    path(value) {
      const encode = (segment: string): string => {
        this.context.tick();
        return encodeSegment(segment);
      };
      return asText(value).split('/').map(encode).join('/');
    },
  }).map(([name, filter]) => [name, cutsText.test(name) ? keepingMarkersWhole(filter) : filter]),
);
