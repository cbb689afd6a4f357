import { BridleError, type FileValue, type FlowFile, filesIn } from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';

/** The files that authors fixed in these flows, each once. A pinned value is never published, and so has none. */
export function fixedFiles(flows: readonly FlowFile[]): FileValue[] {
  const files = filesIn(flows.flatMap(({ nodes }) => nodes.map(({ config }) => config)));
  return [...new Map(files.map((value) => [value.file, value])).values()];
}

/** Those that a workspace's flows cannot have, as when a flow was imported: a flow file names files, and holds no bytes. */
export async function missingFiles({ files }: WorkspaceData, flows: readonly FlowFile[]): Promise<FileValue[]> {
  const fixed = fixedFiles(flows);
  const stored = new Set(await files.openToFlows(fixed.map(({ file }) => file)));
  return fixed.filter(({ file }) => !stored.has(file));
}

export async function assertFilesStored(data: WorkspaceData, flow: FlowFile): Promise<void> {
  const [missing] = await missingFiles(data, [flow]);
  if (!missing) return;
  const node = flow.nodes.find(({ config }) => filesIn(config).some(({ file }) => file === missing.file))?.id;
  const detail = `"${node}" has the file "${missing.name}", which is not in this workspace. Upload it in that node again.`;
  throw new BridleError('invalid_flow', detail);
}
