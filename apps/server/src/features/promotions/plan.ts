import type { Toolset } from '@bridle/flow';
import { type LiveChange, type NextFile, reachedBy } from '../flows/live-change.ts';
import { type FilePlan, planFiles } from './carry-files.ts';
import { digestOf, toolHistories } from './essence.ts';
import { type FlowPlan, planFlows } from './plan-flows.ts';
import { addedTools, planTools, type ToolPlan } from './plan-tools.ts';
import { type Cargo, cargoOf, type Sides } from './source.ts';

/** All that a promotion would store. */
export interface Plan extends Sides {
  cargo: Cargo;
  flows: FlowPlan[];
  tools: ToolPlan[];
  files: FilePlan[];
  /** The target's other live flows that each changed tool and flow reaches, by its name there. */
  reaches: Record<'tools' | 'flows', Map<string, string[]>>;
  change: { tools: Toolset; flows: NextFile[] };
  isEmpty: boolean;
  digest: string;
}

/** Compares the source's live flows with the target's, and stores nothing. */
export async function planPromotion({ source, target }: Sides, slugs: readonly string[]): Promise<Plan> {
  const planning = { source, target, sourceTools: toolHistories(source.data), targetTools: toolHistories(target.data) };
  const cargo = await cargoOf({ source, target }, slugs);
  const tools = await planTools(planning, cargo);
  const files = await planFiles(planning, cargo);
  const flows = await planFlows(planning, cargo, tools, files);
  const change = {
    tools: addedTools(tools),
    flows: flows.flatMap(({ slug, stored, next }) => (next ? { slug, stored, file: next.file, isNew: true } : [])),
  };
  const own = new Set(flows.map(({ slug }) => slug));
  const others = async (part: LiveChange): Promise<string[]> =>
    (await reachedBy(target.data, part)).map(({ slug }) => slug).filter((slug) => !own.has(slug));
  const reaches: Plan['reaches'] = { tools: new Map(), flows: new Map() };
  for (const tool of tools) {
    const [latest, next] = [tool.versions[0], tool.additions.at(-1)];
    if (latest && next && latest.essence !== next.essence)
      reaches.tools.set(tool.name, await others({ tools: addedTools([tool]) }));
  }
  for (const next of change.flows) if (next.stored?.live) reaches.flows.set(next.slug, await others({ flows: [next] }));
  const state = [
    [source.id, target.id, [...reaches.tools], [...reaches.flows]],
    flows.map(({ slug, original, stored, next }) => [
      slug,
      original.version,
      stored?.id,
      stored?.live,
      next,
      next && stored?.revision,
    ]),
    tools.map(({ name, wanted, versions, additions, draft }) => [
      name,
      wanted.map(({ essence }) => essence),
      versions[0]?.version,
      additions.map(({ version, essence }) => [version, essence, draft?.revision]),
    ]),
  ];
  const isEmpty = change.flows.length === 0 && Object.keys(change.tools).length === 0;
  // Copying a file changes its id, and not the plan.
  const digest = digestOf(
    files.reduce(
      (json, { original: { id, sha256 }, copy }) => json.replaceAll(copy ?? id, sha256),
      JSON.stringify(state),
    ),
  );
  return { source, target, cargo, flows, tools, files, reaches, change, isEmpty, digest };
}
