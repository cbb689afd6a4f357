import { builtInCatalog, type FlowNode, globalNames, isJsonObject, specOf } from '@bridle/flow';
import { labelOf } from '../../canvas/node-shape.ts';
import { exampleInput } from '../../endpoint/example-input.ts';
import type { Checked } from '../../flow/draft/draft-context.tsx';
import { toolOf } from '../tool-facts.ts';

/** Some things that a template may read, under a heading. */
export type ReadableGroup = [heading: string, references: string[]];

function withFields(root: string, fields: readonly string[] = []): string[] {
  return [
    ...fields.map((field) =>
      /^[A-Za-z_][\w-]*$/.test(field) ? `${root}.${field}` : `${root}[${JSON.stringify(field)}]`,
    ),
    root,
  ];
}

/** All that a node's templates may read, the nearest first. */
export function readableBy(node: FlowNode, checked: Checked, secrets: readonly string[]): ReadableGroup[] {
  const { graph } = checked;
  const input = exampleInput(checked.flow);
  const takes = toolOf(node)?.takes ?? [];
  const upstream = [...graph.upstreamOf(node.id)]
    .flatMap((id) => graph.nodes.get(id) ?? [])
    .filter(({ kind }) => !specOf(kind)?.isEntry);
  const groups: ReadableGroup[] = [
    ['Input', withFields('input', isJsonObject(input) ? Object.keys(input) : [])],
    ...upstream.map(
      (other): ReadableGroup => [
        labelOf(other),
        withFields(other.id, specOf(other.kind)?.fields?.(other.config, builtInCatalog)),
      ],
    ),
    ['Secrets', takes.includes('secrets') ? secrets.map((name) => `secrets.${name}`) : []],
    ['Customer', takes.includes('customer') ? ['customer.id'] : []],
    ['This run', [...globalNames].flatMap(([root, fields = []]) => fields.map((field) => `${root}.${field}`))],
  ];
  return groups.filter(([, references]) => references.length > 0);
}
