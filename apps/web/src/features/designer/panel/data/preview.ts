import { compileCondition, compileTemplate, type Json, type Path, TemplateSyntaxError } from '@bridle/flow';
import { outlineOfNames } from './outlines.ts';
import { byName, type Root } from './readable.ts';

export type Preview = { value: Json } | { fault: string };
export type PreviewEncoding = Parameters<typeof compileTemplate>[2] | 'condition';

/**
 * What a setting comes to on the data at hand. Secret and customer values stay markers. There is no preview of a
 * setting with no template, with one that does not parse, or with one that reads a node which has no data yet.
 */
export function previewOf(source: Json, path: Path, encoding: PreviewEncoding, roots: Root[]): Preview | undefined {
  if (encoding !== 'condition' && !/\{[{%]/.test(JSON.stringify(source))) return undefined;
  try {
    const template =
      encoding === 'condition' ? compileCondition(String(source), path) : compileTemplate(source, path, encoding);
    const values = byName(roots, 'value');
    const reads = template.references().map(({ reference }) => reference);
    for (const { path: own } of roots.filter(({ isProtected }) => isProtected)) {
      const names = reads.flatMap(([root, name]) => (root === own[0] ? [String(name)] : []));
      values[String(own[0])] = outlineOfNames(names);
    }
    const known = new Set<unknown>([
      ...Object.keys(values),
      ...roots.flatMap((root) => (root.wasSkipped ? root.path : [])),
    ]);
    if (reads.some(([root]) => !known.has(root))) return undefined;
    return { value: template.fill({ values, now: Date.now(), masked: true }) };
  } catch (error) {
    return error instanceof TemplateSyntaxError ? undefined : { fault: (error as Error).message };
  }
}
