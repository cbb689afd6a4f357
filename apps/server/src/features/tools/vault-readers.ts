import type { VaultReader } from '@bridle/api';
import {
  compileTemplate,
  type FlowFile,
  isProtected,
  type Reference,
  specOfVersion,
  stringsIn,
  TemplateSyntaxError,
  type ToolVersion,
  toolKey,
  toolReferences,
} from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';
import { filesInUse } from '../flows/files-in-use.ts';
import { draftAsVersion } from './own-tools.ts';

function readsOfText(text: string): Reference[] {
  try {
    return compileTemplate(text, [])
      .references()
      .map(({ reference }) => reference);
  } catch (error) {
    // A draft may hold a template that is half written.
    if (error instanceof TemplateSyntaxError) return [];
    throw error;
  }
}

export function readsOfFlow({ nodes }: FlowFile): Reference[] {
  return nodes
    .flatMap(({ config }) => [...stringsIn(config.with ?? null)])
    .flatMap(([, text]) => (/secrets|customer/.test(text) ? readsOfText(text) : []))
    .filter(isProtected);
}

export function readsOfTool(version: ToolVersion): Reference[] {
  return specOfVersion(version).injected?.map(({ reference }) => reference) ?? [];
}

/** The latest versions, and the older ones that a flow is bound to. */
export async function versionsInUse({ tools }: WorkspaceData, files: FlowFile[]): Promise<ToolVersion[]> {
  const pins = files.flatMap(toolReferences).filter(({ version }) => version !== 'latest');
  const pinned = await Array.fromAsync(new Map(pins.map((pin) => [toolKey(pin), pin])).values(), (pin) =>
    tools.find(pin),
  );
  return [...(await tools.list()), ...pinned.filter((version) => version !== undefined)];
}

/** All that reads a secret or a customer's field: tools, flows in their own nodes, and MCP servers. */
export async function vaultReaders(data: WorkspaceData): Promise<VaultReader[]> {
  const readers = new Map<string, VaultReader>();
  function add(kind: VaultReader['kind'], name: string, reads: Reference[]): void {
    for (const [source, key] of reads) {
      if (typeof key !== 'string' || !key) continue;
      const reader = readers.getOrInsert(`${kind} ${name}`, { kind, name, secrets: [], customerFields: [] });
      const names = source === 'secrets' ? reader.secrets : reader.customerFields;
      if (!names.includes(key)) names.push(key);
    }
  }
  const files = await filesInUse(data);
  const versions = await versionsInUse(
    data,
    files.map(({ file }) => file),
  );
  const tools = [...(await data.toolDrafts.list()).map(draftAsVersion), ...versions];
  for (const tool of tools.sort((a, b) => a.name.localeCompare(b.name))) add('tool', tool.name, readsOfTool(tool));
  for (const { slug, file } of files) add('flow', slug, readsOfFlow(file));
  for (const { name, secret } of await data.mcpServers.list()) add('mcp-server', name, [['secrets', secret]]);
  return [...readers.values()];
}
