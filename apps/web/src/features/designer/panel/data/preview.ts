import {
  compileCondition,
  compileTemplate,
  isJsonObject,
  type Json,
  type Path,
  TemplateSyntaxError,
  withLabelledErrors,
} from '@bridle/flow';
import { outlineOfNames } from './outlines.ts';
import { byName, type Root } from './readable.ts';

export type Preview = { value: Json } | { fault: string };
export type PreviewEncoding = Parameters<typeof compileTemplate>[2] | 'condition';

/**
 * What a setting comes to on the data at hand. Secrets and hidden fields stay markers. There is no preview of a
 * setting with no template, with one that does not parse, or with one that reads a node which has no data yet.
 */
export function previewOf(
  kind: string,
  source: Json,
  path: Path,
  encoding: PreviewEncoding,
  roots: Root[],
): Preview | undefined {
  if (encoding !== 'condition' && !/\{[{%]/.test(JSON.stringify(source))) return undefined;
  try {
    const template =
      encoding === 'condition' ? compileCondition(String(source), path) : compileTemplate(source, path, encoding);
    const values = byName(roots, 'value');
    const reads = template.references().map(({ reference }) => reference);
    const visible = new Set<string>();
    for (const { path: own, value, visible: shown = [] } of roots.filter(({ isProtected }) => isProtected)) {
      const names = reads.flatMap(([root, name]) => (root === own[0] ? [String(name)] : []));
      const recorded = isJsonObject(value) ? value : {};
      if (names.some((name) => shown.includes(name) && !Object.hasOwn(recorded, name))) return undefined;
      values[String(own[0])] = { ...outlineOfNames(names), ...recorded };
      for (const name of shown) visible.add(`${own[0]}.${name}`);
    }
    const known = new Set<unknown>([
      ...Object.keys(values),
      ...roots.flatMap((root) => (root.wasSkipped ? root.path : [])),
    ]);
    if (reads.some(([root]) => !known.has(root))) return undefined;
    return { value: withLabelledErrors<Json>(kind, template).fill({ values, now: Date.now(), masked: true, visible }) };
  } catch (error) {
    const { message } = error as Error;
    // The app has no protected value, so it cannot tell whether one suits.
    return error instanceof TemplateSyntaxError || message.includes('does not suit') ? undefined : { fault: message };
  }
}
