import { type FlowNode, globalNames, isJsonObject, type Shape, specOf, topLevelListKey } from '@bridle/flow';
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

/** The fields that a shape lets through, with a list's first item standing for all. */
function shownFields(root: string, shape: Shape | undefined): string[] {
  if (!shape) return [];
  const derived = withFields(root, Object.keys(shape.derive)).slice(0, -1);
  const list = derived.length > 0 ? `${root}.${topLevelListKey}` : root;
  const shown = shape.show
    .map((path) => path.replace(/\.?\*$/, ''))
    .filter(Boolean)
    .map((path) => (path.startsWith('[]') ? list : path.startsWith('[') ? root : `${root}.`) + path)
    .map((path) => path.replace(/"(?:[^"\\]|\\.)*"|\[\]/g, (part) => (part === '[]' ? '[0]' : part)));
  return [...new Set([...shown, ...derived])];
}

/** All that a node's templates may read, the nearest first. */
export function readableBy(
  node: FlowNode,
  checked: Checked,
  secrets: readonly string[],
  customerFields: readonly string[],
): ReadableGroup[] {
  const { graph, tools } = checked;
  const input = exampleInput(checked.flow, tools);
  const takes = toolOf(node, tools)?.takes ?? [];
  const upstream = [...graph.upstreamOf(node.id)]
    .flatMap((id) => graph.nodes.get(id) ?? [])
    .filter(({ kind }) => !specOf(kind)?.isEntry);
  const groups: ReadableGroup[] = [
    ['Input', withFields('input', isJsonObject(input) ? Object.keys(input) : [])],
    ...upstream.map(
      (other): ReadableGroup => [
        labelOf(other),
        [
          ...shownFields(other.id, toolOf(other, tools)?.shape),
          ...withFields(other.id, specOf(other.kind)?.fields?.(other.config, tools)),
        ],
      ],
    ),
    ['Secrets', takes.includes('secrets') ? secrets.map((name) => `secrets.${name}`) : []],
    [
      'Customer',
      takes.includes('customer') ? [...new Set(['id', ...customerFields])].map((field) => `customer.${field}`) : [],
    ],
    ['This run', [...globalNames].flatMap(([root, fields = []]) => fields.map((field) => `${root}.${field}`))],
  ];
  return groups.filter(([, references]) => references.length > 0);
}
