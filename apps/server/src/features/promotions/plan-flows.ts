import type { Promotion } from '@bridle/api';
import { type FlowFile, flowChanges, toolKey, toolReferenceOf } from '@bridle/flow';
import type { StoredFlow, WorkspaceData } from '@bridle/store';
import { liveFileOf } from '../../platform/library/dependencies.ts';
import { withoutTypedCredentials } from '../flow-files/export-flow.ts';
import { withConfigs } from '../flow-files/rewrite.ts';
import { withTriggerStateOf } from '../flow-files/trigger-switches.ts';
import { withTypedCredentialsOf } from '../flow-files/typed-credentials.ts';
import { type FilePlan, withCopies } from './carry-files.ts';
import { type EssenceSource, flowEssence, portable, toolEssence } from './essence.ts';
import { ownWorkIn } from './own-work.ts';
import { numberFor, type Planning, type ToolPlan } from './plan-tools.ts';
import type { Cargo } from './source.ts';

type Original = Cargo['flows'][number];

/** What becomes of one of the source's flows in the target, where it has the same slug. */
export interface FlowPlan {
  slug: string;
  original: Original;
  /** The original, with the target's names and numbers for its tools, its files, and no typed credential. */
  translated: FlowFile;
  stored: StoredFlow | undefined;
  live: FlowFile | undefined;
  /** What is to be published, and the draft to go with it. Undefined if the live version does the same. */
  next?: { file: FlowFile; draft: FlowFile };
  conflicts: Promotion['conflicts'];
}

const inSource = ({ source, sourceTools }: Planning): EssenceSource => ({ data: source.data, histories: sourceTools });
const inTarget = ({ target, targetTools }: Planning): EssenceSource => ({ data: target.data, histories: targetTools });

/** What differs, in words that hold no credential. */
export function differences(before: FlowFile, after: FlowFile): NonNullable<Promotion['flows'][number]['changes']> {
  const { merged: _, ...changes } = flowChanges(portable(before), portable(after));
  return changes;
}

/** A pin keeps the number that it has in `live`, where that is the same definition. */
function translate(file: FlowFile, cargo: Cargo, tools: ReadonlyMap<string, ToolPlan>, live?: FlowFile): FlowFile {
  const pins = new Map(live?.nodes.map((node) => [node.id, toolReferenceOf(node)]));
  return withConfigs(withConfigs(file, withoutTypedCredentials), (node) => {
    const reference = toolReferenceOf(node);
    const [plan, used] = reference ? [tools.get(reference.name), cargo.tools.get(toolKey(reference))] : [];
    if (!plan || !used) return undefined;
    if (reference?.version === 'latest') return { ...node.config, tool: plan.name };
    const essence = toolEssence(used.definition);
    const kept = plan.versions.find((each) => each.version === pins.get(node.id)?.version && each.essence === essence);
    return { ...node.config, tool: plan.name, version: kept?.version ?? numberFor(plan, essence) ?? null };
  });
}

async function versionsOf(
  data: WorkspaceData,
  flow: StoredFlow,
): Promise<{ version: number; by: string; file: FlowFile }[]> {
  return Array.fromAsync(await data.versions.list(flow), async ({ version, by, definitionId }) => ({
    version,
    by,
    file: await data.definitions.get<FlowFile>(definitionId),
  }));
}

/** The source's versions of a flow. They are read only if something turns on them. */
type SourceHistory = () => Promise<{ names: Set<string>; essences: Set<string> }>;

function sourceHistory(planning: Planning, { stored }: Original, names: ReadonlyMap<string, string>): SourceHistory {
  let known: ReturnType<SourceHistory> | undefined;
  async function read(): ReturnType<SourceHistory> {
    const files = (await versionsOf(planning.source.data, stored)).map(({ file }) => file);
    const essences = await Array.fromAsync(files, (file) => flowEssence(file, inSource(planning), names));
    return { names: new Set(files.map(({ name }) => name)), essences: new Set(essences) };
  }
  return () => (known ??= read());
}

async function publishedThere(
  planning: Planning,
  stored: StoredFlow,
  incoming: string,
  history: SourceHistory,
): Promise<string | undefined> {
  const { source, target } = planning;
  const live = stored.live?.version;
  const promoted = await target.data.promotions.flowVersions(stored.id, source.id);
  if (live === undefined || (live === stored.latestVersion && promoted.has(live))) return undefined;
  const versions = await Array.fromAsync(await versionsOf(target.data, stored), async ({ version, by, file }) => ({
    version,
    by,
    essence: await flowEssence(file, inTarget(planning)),
    isPromoted: promoted.has(version),
  }));
  return ownWorkIn(planning, { target: versions, live, source: (await history()).essences, incoming: [incoming] });
}

/** The essence of a draft that does something else than the live version. */
async function editedDraft(
  planning: Planning,
  stored: StoredFlow | undefined,
  live: FlowFile | undefined,
): Promise<string | undefined> {
  if (!stored?.changed) return undefined;
  const essence = await flowEssence(stored.draft, inTarget(planning));
  return live && essence === (await flowEssence(live, inTarget(planning))) ? undefined : essence;
}

/** Stores nothing. */
export async function planFlows(
  planning: Planning,
  cargo: Cargo,
  toolPlans: readonly ToolPlan[],
  files: readonly FilePlan[],
): Promise<FlowPlan[]> {
  const { target } = planning;
  const tools = new Map(toolPlans.map((plan) => [plan.was, plan]));
  const names = new Map(toolPlans.map(({ was, name }) => [was, name]));
  const secrets = (await target.data.secrets.list()).map(({ name }) => name);

  async function planFlow(original: Original): Promise<FlowPlan> {
    const { slug } = original.stored;
    const stored = await target.data.flows.find(slug);
    const live = await liveFileOf(target.data, stored);
    const translated = translate(withCopies(original.file, files), cargo, tools, live);
    const plan: FlowPlan = { slug, original, translated, stored, live, conflicts: [] };
    const history = sourceHistory(planning, original, names);
    const nameFor = async (there: FlowFile | undefined): Promise<string> =>
      !there || there.name === translated.name || (await history()).names.has(there.name)
        ? translated.name
        : there.name;
    const essence = await flowEssence(original.file, inSource(planning), names);
    if (live && live.name === (await nameFor(live)) && essence === (await flowEssence(live, inTarget(planning))))
      return plan;

    /** With what is the target's own: a name that it gave, its switches, typed credentials and pinned values. */
    async function inPlaceOf(there: FlowFile | undefined): Promise<FlowFile> {
      const file = withTypedCredentialsOf(withTriggerStateOf(translated, there), there, secrets);
      const earlier = new Map(there?.nodes.map((node) => [node.id, node]));
      const nodes = file.nodes.map((node) => {
        const { kind, pinned } = earlier.get(node.id) ?? {};
        return kind === node.kind && pinned !== undefined ? { ...node, pinned } : node;
      });
      return { ...file, name: await nameFor(there), nodes };
    }
    const edited = await editedDraft(planning, stored, live);
    // Nothing of a draft that is replaced may wait there to be published, such as a trigger that it has dropped.
    plan.next = { file: await inPlaceOf(live), draft: await inPlaceOf(edited && live ? live : stored?.draft) };
    const published = stored && (await publishedThere(planning, stored, essence, history));
    if (published) plan.conflicts.push({ kind: 'flow', name: slug, detail: `The flow "${slug}" ${published}` });
    if (stored && edited && !(await history()).essences.has(edited)) {
      const detail = `The flow "${slug}" has a draft in ${target.name} ${live ? 'with unpublished edits' : 'that was never published'}.`;
      plan.conflicts.push({ kind: 'flow', name: slug, detail, changes: differences(live ?? translated, stored.draft) });
    }
    return plan;
  }
  return Array.fromAsync(cargo.flows, planFlow);
}
