import type { BrokenFlow, ToolUse } from '@bridle/api';
import { type CustomTool, catalogOf, describeProblem, type FlowProblem, toolKey, toolReferenceOf } from '@bridle/flow';
import type { Scope } from '../../platform/http/handler.ts';
import type { FileInUse } from '../flows/files-in-use.ts';
import { scriptProblems } from './scripted-calls.ts';

/** Reads the files once, and gives a look-up of any tool's uses in them. */
export function usesIn(files: readonly FileInUse[]): (tool: string) => ToolUse[] {
  const byTool = new Map<unknown, Map<string, ToolUse>>();
  for (const { slug, name, in: place, file } of files) {
    for (const node of file.nodes.filter(({ config }) => config.tool !== undefined)) {
      const version = toolReferenceOf(node)?.version ?? 'latest';
      const uses = byTool.getOrInsertComputed(node.config.tool, () => new Map());
      uses.getOrInsert(slug, { slug, name, nodes: [] }).nodes.push({ id: node.id, in: place, version });
    }
  }
  return (tool) => [...(byTool.get(tool)?.values() ?? [])];
}

/** The flows that follow a tool and do not fit this definition of it. */
export async function brokenBy(
  { services, principal }: Scope,
  files: readonly FileInUse[],
  name: string,
  definition: CustomTool,
): Promise<BrokenFlow[]> {
  const key = toolKey({ name, version: 'latest' });
  const instead = { [key]: { name, version: null, definition } };
  const broken: BrokenFlow[] = [];
  for (const { file, ...flow } of files) {
    const followers = file.nodes.flatMap((node) => {
      const reference = toolReferenceOf(node);
      return reference && toolKey(reference) === key ? node.id : [];
    });
    if (followers.length === 0) continue;
    const isFollowers = ({ severity, node = '' }: FlowProblem): boolean =>
      severity === 'error' && followers.includes(node);
    const problems = [
      ...(await services.library.problems(principal.workspace, file, { tools: instead })).filter(isFollowers),
      ...scriptProblems(file, catalogOf(instead), followers),
    ];
    if (problems.length > 0) broken.push({ ...flow, problems: problems.map(describeProblem) });
  }
  return broken;
}
