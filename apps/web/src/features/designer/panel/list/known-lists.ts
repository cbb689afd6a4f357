import { compileTemplate, type Json, orUndefined } from '@bridle/flow';
import { valueAt } from '../../../flow/draft/config-paths.ts';
import type { KnownItems } from '../data/items-context.tsx';
import { previewOf } from '../data/preview.ts';
import { byName, type Root } from '../data/readable.ts';

/** What the data at hand says of the list that a setting names. */
export function knownList(source: Json | undefined, roots: Root[]): KnownItems {
  const outlines = { values: byName(roots, 'outline'), now: Date.now() };
  const outline = valueAt(
    orUndefined(() => compileTemplate(source ?? null, []).fill(outlines)),
    [0],
  );
  const preview = previewOf('list', source ?? null, [], 'value', roots);
  const isFixed = !preview && !/\{[{%]/.test(JSON.stringify(source ?? null));
  const value = isFixed ? source : preview && 'value' in preview ? preview.value : undefined;
  return { outline, items: Array.isArray(value) ? value : undefined };
}
