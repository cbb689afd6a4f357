import { splitModelId } from './model.ts';

/**
 * The model of a new chat: the last conversation's while its provider is still there, or else the first that the first
 * provider lists. Listing takes a request, so callers try without `listed` first.
 */
export function defaultModelOf(
  last: string | undefined,
  providers: readonly string[],
  listed: readonly string[] = [],
): string | undefined {
  if (last && providers.includes(splitModelId(last).provider)) return last;
  return providers[0] && listed[0] && `${providers[0]}/${listed[0]}`;
}
