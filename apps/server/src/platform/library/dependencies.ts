import {
  calledFlows,
  type Dependencies,
  type FlowFile,
  kindOf,
  type Toolset,
  toolKey,
  toolReferenceOf,
  toolReferences,
  type VariableValues,
  valueOfVariable,
  variablesUsedBy,
} from '@bridle/flow';
import type { StoredFlow, WorkspaceData } from '@bridle/store';

/** The file of a flow's live version. */
export async function liveFileOf(data: WorkspaceData, flow: StoredFlow | undefined): Promise<FlowFile | undefined> {
  return flow?.live && data.definitions.get<FlowFile>(flow.live.definitionId);
}

async function addTools({ tools }: WorkspaceData, flow: FlowFile, toolset: Toolset): Promise<void> {
  for (const reference of toolReferences(flow)) {
    const found = !Object.hasOwn(toolset, toolKey(reference)) && (await tools.find(reference));
    if (found) toolset[toolKey(reference)] = { name: found.name, version: found.version, definition: found.definition };
  }
}

/** These tools and flows, with the variables that they and the flow use. `instead` replaces those of the same names. */
export async function withVariables(
  data: WorkspaceData,
  flow: FlowFile,
  { tools, flows }: Dependencies,
  instead?: VariableValues,
): Promise<Dependencies> {
  const names = variablesUsedBy(flow, { tools, flows });
  if (names.length === 0) return { tools, flows };
  const variables = await data.variables.values(names);
  for (const name of names) {
    const value = valueOfVariable(instead, name);
    if (value !== undefined) variables[name] = value;
  }
  return { tools, flows, variables };
}

/** What a flow's references to tools, variables and other flows stand for now. `instead` replaces those of the same keys. */
export async function dependenciesOf(
  data: WorkspaceData,
  flow: FlowFile,
  instead: Partial<Dependencies> = {},
): Promise<Dependencies> {
  const tools = { ...instead.tools };
  const flows = new Map<string, FlowFile>();
  const replaced = new Map(Object.entries(instead.flows ?? {}));
  const toVisit = [flow];
  for (const file of toVisit) {
    await addTools(data, file, tools);
    for (const slug of calledFlows(file)) {
      const called = !flows.has(slug) && (replaced.get(slug) ?? (await liveFileOf(data, await data.flows.find(slug))));
      if (!called) continue;
      flows.set(slug, called);
      toVisit.push(called);
    }
  }
  return withVariables(data, flow, { tools, flows: Object.fromEntries(flows) }, instead.variables);
}

/**
 * The flow with a number for each version that says "pinned", and for each tool that names none and whose kind does
 * not follow: the latest, so that no later one reaches it unasked.
 */
export async function withToolsPinned(data: WorkspaceData, flow: FlowFile): Promise<FlowFile> {
  const toolset: Toolset = {};
  await addTools(data, flow, toolset);
  const nodes = flow.nodes.map((node) => {
    const { version } = node.config;
    const reference = version === undefined || version === 'pinned' ? toolReferenceOf(node) : undefined;
    const tool = reference && toolset[toolKey(reference)];
    return tool && (version === 'pinned' || !kindOf(tool.definition).followsLatest)
      ? { ...node, config: { ...node.config, version: tool.version } }
      : node;
  });
  return nodes.some((node, index) => node !== flow.nodes[index]) ? { ...flow, nodes } : flow;
}
