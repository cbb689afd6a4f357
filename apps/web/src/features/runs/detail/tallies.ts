import { isJsonObject, type Json, type Step } from '@bridle/flow';
import { formatCount, plural } from '../../../format.ts';

function addFields(value: Json | undefined, path: string, fields: Set<string>): Set<string> {
  if (Array.isArray(value) && value.length > 0) for (const item of value) addFields(item, path, fields);
  else if (isJsonObject(value)) {
    for (const [key, inner] of Object.entries(value)) addFields(inner, `${path}.${key}`, fields);
  } else if (value !== undefined) fields.add(path);
  return fields;
}

/** How many innermost fields one value has of those of a larger one. The items of a list count as one. */
function share(part: Json | undefined, whole: Json | undefined, noun: string): string | undefined {
  if (whole === undefined) return undefined;
  const [some = 0, all = 0] = [part, whole].map((value) => addFields(value, '', new Set()).size);
  return some < all ? `${formatCount(some)} of ${plural(all, noun)}` : undefined;
}

/** How much of a call the model filled, if not all. */
export function askedShare({ asked, sent }: Step): string | undefined {
  return share(asked, sent?.arguments, 'parameter');
}

/** How much of an API's reply was left after shaping, if not all. An excerpt cannot tell. */
export function seenShare({ value, answered }: Step): string | undefined {
  return value === undefined || answered?.excerpt ? undefined : share(value, answered?.sample, 'field');
}
