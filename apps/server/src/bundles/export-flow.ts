import {
  asText,
  type CustomTool,
  type Dependencies,
  type FlowBundle,
  type FlowFile,
  type FlowNode,
  isJsonObject,
  type JsonObject,
  mapValues,
  toolKey,
  toolReferenceOf,
  withoutPins,
} from '@bridle/flow';
import { withConfigs } from './rewrite.ts';
import { withSwitches } from './trigger-switches.ts';

type SecretTest = (name: string, value: string) => unknown;

/** A credential that was typed into a header or a query becomes a secret that the importer must supply. */
export function withoutTypedCredentials(
  { id, kind, config }: FlowNode,
  looksSecret: SecretTest,
): JsonObject | undefined {
  if (kind !== 'tool' || !isJsonObject(config.with)) return undefined;
  const fixed = mapValues(config.with, (group, parameter) => {
    if (!isJsonObject(group) || (parameter !== 'headers' && parameter !== 'params')) return group;
    return mapValues(group, (value, name) => {
      const [, scheme = '', credential = ''] = /^((?:Basic|Bearer|Token) +)?(.*)$/is.exec(asText(value)) ?? [];
      if (credential.includes('{{') || !(/^(authorization|cookie)$/i.test(name) || looksSecret(name, credential)))
        return value;
      return `${scheme}{{ secrets.${`${id}_${name}`.toUpperCase().replace(/\W/g, '_').slice(0, 64)} }}`;
    });
  });
  return { ...config, with: fixed };
}

/** Versions mean nothing in another account, so each one in use becomes a tool of its own. */
export function exportFlow(flow: FlowFile, dependencies: Dependencies, looksSecret: SecretTest): FlowBundle {
  const tools = new Map<string, CustomTool>();
  const names = new Map<string, string>();
  for (const [key, { name, version, definition }] of Object.entries(dependencies.tools).sort(([a], [b]) =>
    b.localeCompare(a),
  )) {
    const isTaken = tools.has(name) && JSON.stringify(tools.get(name)) !== JSON.stringify(definition);
    names.set(key, isTaken ? `${name.slice(0, 56)}_v${version}` : name);
    tools.set(names.get(key) as string, definition);
  }
  const portable = (file: FlowFile): FlowFile =>
    withConfigs(
      withConfigs(withSwitches(withoutPins(file)), (node) => withoutTypedCredentials(node, looksSecret)),
      (node) => {
        const reference = toolReferenceOf(node);
        const { version: _, ...config } = node.config;
        return reference && { ...config, tool: names.get(toolKey(reference)) ?? reference.name };
      },
    );
  return {
    ...portable(flow),
    tools: tools.size > 0 ? Object.fromEntries(tools) : undefined,
    flows: Object.keys(dependencies.flows).length > 0 ? mapValues(dependencies.flows, portable) : undefined,
  };
}
