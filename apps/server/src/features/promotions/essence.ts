import { hash } from 'node:crypto';
import type { StoredToolVersion } from '@bridle/api';
import {
  type CustomTool,
  type FlowFile,
  fileIdsIn,
  inFixedOrder,
  sortingKeys,
  toolReferenceOf,
  toolReferences,
} from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';
import { withDigests } from '../../platform/files/claim-files.ts';
import { withoutTypedCredentials } from '../flow-files/export-flow.ts';
import { withConfigs } from '../flow-files/rewrite.ts';
import { withoutTriggerState } from '../flow-files/trigger-switches.ts';

// An essence is a digest of what a flow or a tool does. It is the same in any workspace.

export const digestOf = (text: string): string => hash('sha256', text, 'hex').slice(0, 24);

export const toolEssence = (tool: CustomTool): string => digestOf(JSON.stringify(tool, sortingKeys));

export type KnownVersion = StoredToolVersion & { essence: string };

/** A workspace's versions of a tool, the newest first. */
export type ToolHistories = (name: string) => Promise<KnownVersion[]>;

/** Reads each tool once. */
export function toolHistories({ tools }: WorkspaceData): ToolHistories {
  const known = new Map<string, Promise<KnownVersion[]>>();
  return (name) =>
    known.getOrInsertComputed(name, async () =>
      (await tools.versions(name)).map((version) => ({ ...version, essence: toolEssence(version.definition) })),
    );
}

/** A flow without what is a workspace's own: typed credentials, and whether its triggers are on. */
export function portable(file: FlowFile): FlowFile {
  return withConfigs(withoutTriggerState(file), withoutTypedCredentials);
}

/** A workspace, as far as an essence depends on it. */
export interface EssenceSource {
  data: WorkspaceData;
  histories: ToolHistories;
}

/** Names, the layout, pinned values, versions' numbers and files' ids do not count. `names` are tools' names in the target. */
export async function flowEssence(
  file: FlowFile,
  { data, histories }: EssenceSource,
  names?: ReadonlyMap<string, string>,
): Promise<string> {
  const versions = new Map<string, KnownVersion[]>();
  for (const { name, version } of toolReferences(file))
    if (version !== 'latest') versions.set(name, await histories(name));
  const { nodes, edges, description } = inFixedOrder(
    withConfigs(portable(file), (node) => {
      const reference = toolReferenceOf(node);
      if (!reference) return undefined;
      const pinned = versions.get(reference.name)?.find(({ version }) => version === reference.version);
      const tool = names?.get(reference.name) ?? reference.name;
      return { ...node.config, tool, version: pinned?.essence ?? reference.version };
    }),
  );
  const parts = nodes.map(({ id, kind, name, parent, config }) => [id, kind, name, parent, config]);
  const json = JSON.stringify([description ?? '', parts, edges]);
  return digestOf(await withDigests(data, json, fileIdsIn(json)));
}
