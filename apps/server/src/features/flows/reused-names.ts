import { alertedFlow, BridleError, calledFlows, type FlowFile, toolReferenceOf, toolReferences } from '@bridle/flow';
import type { StoredFlow, WorkspaceData } from '@bridle/store';

/** What a file that was frozen at this time refers to by a name that has since passed to another tool or flow. */
export async function reusedNames(data: WorkspaceData, file: FlowFile, frozenAt: string): Promise<string[]> {
  const since = Date.parse(frozenAt);
  const reused = new Set<string>();
  for (const { name, version } of toolReferences(file)) {
    const deleted = version === 'latest' ? undefined : await data.deletedNames.find('tool', name);
    const isOfDeleted = deleted && deleted.at >= since && Number(version) <= deleted.lastVersion;
    if (isOfDeleted && (await data.tools.find({ name, version: 'latest' }))) reused.add(`the tool "${name}"`);
  }
  for (const slug of calledFlows(file).concat(alertedFlow(file) ?? [])) {
    const deleted = await data.deletedNames.find('flow', slug);
    if (deleted && deleted.at >= since && (await data.flows.find(slug))) reused.add(`the flow "${slug}"`);
  }
  return [...reused];
}

/** Refuses a version or a run that would use a stranger in the place of what it was made with. */
export async function assertNoReusedNames(
  data: WorkspaceData,
  file: FlowFile,
  frozenAt: string,
  subject: string,
): Promise<void> {
  const [reused] = await reusedNames(data, file, frozenAt);
  if (reused) refuse(subject, reused);
}

function refuse(subject: string, reused: string): never {
  const detail = `${subject} uses ${reused}, which was deleted. The one that has its name is another: to use that, choose it in the draft.`;
  throw new BridleError('invalid_flow', detail);
}

/** A draft's file as a run froze it, with the names that its tools have now. */
export async function withRenamedTools(data: WorkspaceData, file: FlowFile, frozenAt: string): Promise<FlowFile> {
  const moves = await data.tools.movesSince(Date.parse(frozenAt));
  const nodes = file.nodes.map((node) => {
    let tool = toolReferenceOf(node)?.name;
    if (tool === undefined) return node;
    let isDeleted = false;
    for (const { from, to } of moves) {
      if (isDeleted && to === tool) refuse('The run', `the tool "${tool}"`);
      if (isDeleted || from !== tool) continue;
      isDeleted = to === undefined;
      tool = to ?? from;
    }
    return { ...node, config: { ...node.config, tool } };
  });
  return { ...file, nodes };
}

/** A version's file, unless what it was made with has been replaced. */
export async function fileOfVersion(data: WorkspaceData, flow: StoredFlow, version: number): Promise<FlowFile> {
  const { definitionId, createdAt } = await data.versions.get(flow, version);
  const file = await data.definitions.get<FlowFile>(definitionId);
  await assertNoReusedNames(data, file, createdAt, `Version ${version}`);
  return file;
}
