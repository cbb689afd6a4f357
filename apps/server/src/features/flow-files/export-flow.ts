import {
  asText,
  BridleError,
  type CustomTool,
  type Dependencies,
  type FlowBundle,
  type FlowFile,
  type FlowNode,
  isJsonObject,
  isSameJson,
  type JsonObject,
  kindOf,
  mapValues,
  type TestCase,
  type Toolset,
  toolKey,
  toolReferenceOf,
  toolReferences,
  variablesUsedBy,
  withoutPins,
} from '@bridle/flow';
import { looksSecret, namesCredential } from '@bridle/flow/credentials';
import { withConfigs } from './rewrite.ts';
import { withSwitches } from './trigger-switches.ts';

/** A credential that was typed into a header or a query becomes a secret that the importer must supply. */
export function withoutTypedCredentials({ id, kind, config }: FlowNode): JsonObject | undefined {
  if (kind !== 'tool' || !isJsonObject(config.with)) return undefined;
  const fixed = mapValues(config.with, (group, parameter) => {
    if (!isJsonObject(group) || (parameter !== 'headers' && parameter !== 'params')) return group;
    return mapValues(group, (value, name) => {
      const [, scheme = '', credential = ''] = /^((?:Basic|Bearer|Token) +)?(.*)$/is.exec(asText(value)) ?? [];
      if (credential.includes('{{') || !(namesCredential(name, 'standard') || looksSecret(name, credential)))
        return value;
      return `${scheme}{{ secrets.${`${id}_${name}`.toUpperCase().replace(/\W/g, '_').slice(0, 64)} }}`;
    });
  });
  return { ...config, with: fixed };
}

/** Versions mean nothing in another workspace, so each one in use becomes a tool of its own. */
function bundleTools(
  toolset: Toolset,
  files: readonly FlowFile[],
): { tools: Map<string, CustomTool>; names: Map<string, string> } {
  const tools = new Map<string, CustomTool>();
  const names = new Map<string, string>();
  const references = files.flatMap(toolReferences);
  const ownNames = new Set(references.map(({ name }) => name));
  for (const [key, { name, version, definition }] of Object.entries(toolset).sort(([a], [b]) => b.localeCompare(a))) {
    let bundled = name;
    const isTaken = (): boolean =>
      tools.has(bundled) ? !isSameJson(tools.get(bundled), definition) : bundled !== name && ownNames.has(bundled);
    for (let count = 1; isTaken(); count++) bundled = `${name.slice(0, 52)}${count > 1 ? `_${count}` : ''}_v${version}`;
    names.set(key, bundled);
    tools.set(bundled, definition);
  }
  const lost = references.find((reference) => !names.has(toolKey(reference)) && tools.has(reference.name));
  if (lost) {
    const detail = `A node is pinned to version ${lost.version} of "${lost.name}", which does not exist. Choose another version.`;
    throw new BridleError('invalid_flow', detail);
  }
  return { tools, names };
}

/** A flow with all that it needs elsewhere. */
export function exportFlow(flow: FlowFile, dependencies: Dependencies, tests: TestCase[] | undefined): FlowBundle {
  const files = [flow, ...Object.values(dependencies.flows)];
  const { tools, names } = bundleTools(dependencies.tools, files);
  function withBundledTool(node: FlowNode): JsonObject | undefined {
    const reference = toolReferenceOf(node);
    const tool = reference && names.get(toolKey(reference));
    if (!tool) return undefined;
    const { version, ...config } = node.config;
    if (typeof version !== 'number') return { ...node.config, tool };
    const { followsLatest } = kindOf(tools.get(tool) as CustomTool);
    return { ...config, tool, ...(followsLatest && { version: 'pinned' }) };
  }
  const portable = (file: FlowFile): FlowFile =>
    withConfigs(withConfigs(withSwitches(withoutPins(file)), withoutTypedCredentials), withBundledTool);
  const variables = variablesUsedBy(flow, dependencies);
  return {
    ...portable(flow),
    tools: tools.size > 0 ? Object.fromEntries(tools) : undefined,
    flows: files.length > 1 ? mapValues(dependencies.flows, portable) : undefined,
    variables: variables.length > 0 ? variables : undefined,
    tests,
  };
}
