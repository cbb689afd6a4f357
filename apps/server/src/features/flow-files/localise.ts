import { asText, type FlowFile, type FlowNode, type JsonObject } from '@bridle/flow';
import type { ToolPlace } from './place-tools.ts';
import { lastingSwitchesOf, switchesOf, withSwitches } from './trigger-switches.ts';

/** What a file's tools and flows are called in a workspace, by their names in the file. */
export interface Places {
  tools: ReadonlyMap<string, ToolPlace>;
  flows: Map<string, string>;
}

export function placesOf(tools: readonly ToolPlace[]): Places {
  return { tools: new Map(tools.map((place) => [place.was, place])), flows: new Map() };
}

/** A flow that the workspace has already. */
export interface Existing {
  id?: string;
  draft?: FlowFile;
  live?: FlowFile;
}

function toolConfig({ version: written, ...config }: JsonObject, place: ToolPlace, before?: FlowNode): JsonObject {
  const was = before?.config.tool === place.name ? before.config.version : undefined;
  const wanted = written ?? was;
  const isPinned = wanted === 'pinned' || typeof wanted === 'number' || !place.isLatest;
  const version = isPinned ? (place.version ?? was) : wanted;
  return { ...config, tool: place.name, ...(version !== undefined && { version }) };
}

/** A file's flow as the workspace's draft, with what exports leave out kept: pins, versions and triggers' switches. */
export function localise(file: FlowFile, { tools, flows }: Places, { draft, live }: Existing): FlowFile {
  const earlier = new Map(draft?.nodes.map((node) => [node.id, node]));
  const nodes = file.nodes.map((node): FlowNode => {
    const before = earlier.get(node.id)?.kind === node.kind ? earlier.get(node.id) : undefined;
    const place = node.kind === 'tool' ? tools.get(asText(node.config.tool)) : undefined;
    const slug = node.kind === 'flow' ? flows.get(asText(node.config.flow)) : undefined;
    const config = place ? toolConfig(node.config, place, before) : { ...node.config, ...(slug && { flow: slug }) };
    return { ...node, pinned: node.pinned === undefined ? before?.pinned : node.pinned, config };
  });
  const switches = [live, draft].flatMap((flow) => [...lastingSwitchesOf(flow), ...switchesOf(flow)]);
  return withSwitches({ ...file, nodes }, new Map(switches));
}
