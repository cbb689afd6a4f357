import {
  calledFlows,
  type Dependencies,
  type FlowFile,
  type Toolset,
  toolKey,
  toolReferenceOf,
  toolReferences,
} from '@bridle/flow';
import type { AccountData } from '@bridle/store';

async function addTools({ tools }: AccountData, flow: FlowFile, toolset: Toolset): Promise<void> {
  for (const reference of toolReferences(flow)) {
    const found = !Object.hasOwn(toolset, toolKey(reference)) && (await tools.find(reference));
    if (found) toolset[toolKey(reference)] = { name: found.name, version: found.version, definition: found.definition };
  }
}

/** What a flow's references to tools and to other flows stand for now. `instead` replaces the tools of the same keys. */
export async function dependenciesOf(data: AccountData, flow: FlowFile, instead: Toolset = {}): Promise<Dependencies> {
  const tools = { ...instead };
  const flows = new Map<string, FlowFile>();
  const toVisit = [flow];
  for (const file of toVisit) {
    await addTools(data, file, tools);
    for (const slug of calledFlows(file)) {
      const live = !flows.has(slug) && (await data.flows.find(slug))?.live;
      if (!live) continue;
      const called = await data.definitions.get<FlowFile>(live.definitionId);
      flows.set(slug, called);
      toVisit.push(called);
    }
  }
  return { tools, flows: Object.fromEntries(flows) };
}

/** The flow with each API or MCP tool that names no version pinned to the latest, so that no later one reaches it unasked. */
export async function withToolsPinned(data: AccountData, flow: FlowFile): Promise<FlowFile> {
  const toolset: Toolset = {};
  await addTools(data, flow, toolset);
  const nodes = flow.nodes.map((node) => {
    const reference = node.config.version === undefined ? toolReferenceOf(node) : undefined;
    const tool = reference && toolset[toolKey(reference)];
    return tool && tool.definition.kind !== 'python'
      ? { ...node, config: { ...node.config, version: tool.version } }
      : node;
  });
  return nodes.some((node, index) => node !== flow.nodes[index]) ? { ...flow, nodes } : flow;
}
