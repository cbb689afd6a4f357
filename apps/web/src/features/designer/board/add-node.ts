import { builtInTools, type FlowFile, type FlowNode, type JsonObject, limits, nodeSpecs, specOf } from '@bridle/flow';
import { toast } from '../../../ui/toast.tsx';
import { type Point, sinkClear } from '../../canvas/geometry.ts';
import { cardMetrics } from '../../canvas/nesting.ts';
import { attachingPort } from '../../canvas/node-shape.ts';
import type { Draft } from '../../flow/draft/draft.ts';
import { freeNodeId } from '../../flow/draft/edits.ts';
import { iconOfTool } from '../../tools/tool-icon.ts';
import { useTools } from '../../tools/use-tools.ts';
import { connect, intendedEdge, type WireStart } from './wiring.ts';

/** Something that the palette offers. Its name is the id that the first such node gets. */
export interface PaletteItem {
  name: string;
  kind: string;
  config: JsonObject;
  group: 'Steps' | 'Your tools' | 'Tools';
  title: string;
  description: string;
  icon: string;
}

/** Each kind of node, with a kind that calls tools standing once for each tool. */
const standardItems: PaletteItem[] = Object.entries(nodeSpecs).flatMap(([kind, spec]): PaletteItem[] =>
  spec === nodeSpecs.tool
    ? Object.values(builtInTools)
        .filter((tool) => !tool.forChat)
        .map((tool) => ({ ...tool, kind, config: { tool: tool.name }, group: 'Tools' }))
    : [{ ...spec, name: kind, kind, config: spec.initial, group: 'Steps' }],
);

/** What the palette offers: the steps, the account's published tools, and the built-ins. An API tool comes pinned. */
export function usePaletteItems(): PaletteItem[] {
  const own = (useTools().data ?? []).flatMap((tool): PaletteItem[] => {
    const { name, kind, description, latest } = tool;
    if (!latest) return [];
    const config: JsonObject = kind === 'api' ? { tool: name, version: latest.version } : { tool: name };
    return [{ name, kind: 'tool', config, group: 'Your tools', title: name, description, icon: iconOfTool(tool) }];
  });
  return standardItems.toSpliced(
    standardItems.findIndex(({ group }) => group === 'Tools'),
    0,
    ...own,
  );
}

/** Tells an item from the others: an account's tool may be named like a kind of node. */
export function paletteKey({ kind, name }: PaletteItem): string {
  return `${kind}:${name}`;
}

const { width, heightOf, betweenSiblings, aboveTools } = cardMetrics;

/** The nearest place to `wanted` that covers no node: along the row if one is given, else below. */
function freePlace(flow: FlowFile, node: FlowNode, wanted: Point, columns = [0]): Point {
  const boxes = flow.nodes.map((other) => ({ x: 0, y: 0, ...other.position, width, height: heightOf(other) - 32 }));
  const [{ x, y } = wanted] = columns
    .map((column) =>
      sinkClear(
        { x: wanted.x + column * (width + betweenSiblings), y: wanted.y, width, height: heightOf(node) - 32 },
        boxes,
        16,
      ),
    )
    .sort((a, b) => a.y - b.y);
  return { x: Math.round(x), y: Math.round(y) };
}

/** Where a new node goes, and the node or the wire that it was dropped on. */
export interface Placement {
  at: Point;
  onto?: string;
  wire?: WireStart;
}

/** Adds a node and selects it. A tool that is dropped on an agent hangs below it, wired. */
export function addNode(
  draft: Draft,
  { name, kind, config }: Pick<PaletteItem, 'name' | 'kind' | 'config'>,
  { at, onto, wire }: Placement,
): void {
  const { flow } = draft;
  if (flow.nodes.length >= limits.nodes) {
    toast(`A flow has at most ${limits.nodes} nodes.`, { tone: 'failed' });
    return;
  }
  const node: FlowNode = { id: freeNodeId(flow, name), kind, config };
  const host = specOf(kind)?.isCallable ? flow.nodes.find(({ id }) => id === onto) : undefined;
  const port = host && attachingPort(host);
  const siblingId = port && flow.edges.find((edge) => edge.from === host.id && edge.port === port.id)?.to;
  const beside = flow.nodes.find(({ id }) => id === siblingId)?.position;
  const below =
    beside ?? (port && host.position && { x: host.position.x, y: host.position.y + heightOf(host) + aboveTools });
  const position = below ? freePlace(flow, node, below, [0, 1, -1, 2, -2]) : freePlace(flow, node, at);
  const start: WireStart | undefined = port ? { nodeId: host.id, id: port.id, type: 'source' } : wire;

  const subject = `add ${node.id}`;
  draft.edit(() => ({ ...flow, nodes: [...flow.nodes, { ...node, position }] }), subject);
  if (start) connect(draft, intendedEdge(draft.flow, start, node.id), subject);
  draft.show(node.id, 'settings');
}
