import { type Json, mapStrings } from '../json/json.ts';
import { markerPattern } from '../tools/markers.ts';
import { isMasked } from '../values/refusals.ts';
import type { Filter } from './filter.ts';
import { assertFits } from './sizes.ts';

/** The filters that can cut a text anywhere. */
export const cutsText = /^(slice|split|first|last|truncate|truncatewords|(remove|replace)(_first|_last)?)$/;

const markers = new RegExp(markerPattern, 'g');
/** Unicode keeps these characters for a program's own use. */
const FIRST_STAND_IN = 0xfdd0;
const MOST_STAND_INS = 32;
const standIns = /([\ufdd0-\ufdef])\1*/g;

/**
 * Makes any piece of a marker come out of a filter as the whole marker. Otherwise `iban | slice: -4` would give "ban]",
 * which a later node would compare or send as if it were data.
 */
export function keepingMarkersWhole(filter: Filter): Filter {
  return function (value, ...rest) {
    if (!isMasked(value)) return filter.call(this, value, ...rest);
    const found: string[] = [];
    const hide = (marker: string): string => {
      if (!found.includes(marker) && found.length < MOST_STAND_INS) found.push(marker);
      const index = found.indexOf(marker);
      return index < 0 ? marker : String.fromCharCode(FIRST_STAND_IN + index).repeat(marker.length);
    };
    let restored = 0;
    const restore = (run: string): string => {
      const marker = found[run.charCodeAt(0) - FIRST_STAND_IN];
      if (!marker) return run;
      restored += marker.length;
      assertFits(restored);
      return marker.repeat(Math.ceil(run.length / marker.length));
    };
    const hidden = mapStrings([value, ...rest], (text) => text.replace(markers, hide)) as [Json, ...Json[]];
    return mapStrings(filter.apply(this, hidden) as Json, (text) => text.replace(standIns, restore));
  };
}
