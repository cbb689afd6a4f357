import { type BlockingFinding, type Promoting, type Promotion, personOf, type TestResult } from '@bridle/api';
import { BridleError, isReviewed, type Json } from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';
import type { Transaction } from '../../platform/audit.ts';
import { insteadOf, withLiveLock } from '../flows/live-change.ts';
import { goLive } from '../flows/publish-flow.ts';
import { followRenames } from '../test-cases/follow-renames.ts';
import { assertPassed, draftToReplay, runTests } from '../test-cases/run-tests.ts';
import { testCaseRenamer } from '../test-cases/test-case-renamer.ts';
import { serverKindOf } from '../tools/kinds/registry.ts';
import { copyFiles } from './carry-files.ts';
import { type Plan, planPromotion } from './plan.ts';
import type { FlowPlan } from './plan-flows.ts';
import type { ToolPlan } from './plan-tools.ts';
import { previewOf } from './preview.ts';
import type { Sides } from './source.ts';

function refuseAsOutdated({ source, target }: Sides): never {
  const detail = `Nothing was promoted, since ${source.name} or ${target.name} has changed since the preview. Look at it again.`;
  throw new BridleError('preview_outdated', detail);
}

/** The plan as it is now. Refuses if that is not the one whose digest is `expect`. */
export async function expectedPlan(sides: Sides, { flows, expect }: Promoting): Promise<Plan> {
  const plan = await planPromotion(sides, flows);
  return expect === undefined || expect === plan.digest ? plan : refuseAsOutdated(sides);
}

/** Replays the target's own test cases. A flow that is unchanged may use a tool or a flow that is not. */
async function testInTarget({ target, flows, change }: Plan): Promise<TestResult[]> {
  const results: TestResult[] = [];
  for (const { stored, live, next } of flows) {
    const draft = next?.file ?? live;
    const cases = stored ? await target.data.testCases.list(stored.id) : [];
    if (!stored || !draft || cases.length === 0) continue;
    const rename = testCaseRenamer(stored.draft, draft);
    const runnable = await draftToReplay(target, { ...stored, draft }, insteadOf(change));
    results.push(...(await runTests(target, runnable, rename ? cases.map((each) => rename(each)) : cases)));
  }
  return results;
}

async function linkTools({ tools }: WorkspaceData, plan: Plan): Promise<void> {
  for (const { name, newId } of plan.tools) if (newId) await tools.setId(name, newId);
}

async function storeTool({ data, audit }: Transaction, { source, target }: Plan, tool: ToolPlan): Promise<void> {
  const { name, was, additions, conflicts } = tool;
  const by = personOf(target.principal).email;
  let revision = tool.draft?.revision ?? 0;
  for (const { version, definition, original } of additions) {
    const origin = original
      ? `Promoted from ${source.name}, ${was} v${original.version} by ${original.by}`
      : 'The latest again, after an older one was promoted';
    await serverKindOf(definition).adopt?.(data, definition);
    let added: number;
    if (isReviewed(definition)) {
      const reviewed = { name, tool: definition, revision, reviewed: true, notes: [] };
      const draft = await data.toolDrafts.save(reviewed, by, [origin]);
      added = await data.toolDrafts.publish(draft, definition, by);
      revision = draft.revision + 1;
    } else added = await data.tools.add(name, definition, by);
    if (added !== version) refuseAsOutdated({ source, target });
    await data.promotions.markTool(name, version, source.id);
    audit('tool.promoted', name, `Version ${version}`, origin, source.id, conflicts.length > 0 && 'overwritten');
  }
}

async function storeFlow(
  { data, audit }: Transaction,
  plan: Plan,
  flow: FlowPlan,
  options: Promoting,
  opens: string[],
): Promise<number | undefined> {
  const { source, target } = plan;
  const { slug, original, stored, next, conflicts } = flow;
  if (!next) return undefined;
  if (stored) await data.flows.save(slug, next.draft, { flowId: stored.id, revision: stored.revision });
  else if (!(await data.flows.create(slug, next.draft))) refuseAsOutdated(plan);
  if (stored) await followRenames(data, stored, next.draft);
  const saved = await data.flows.get(slug);
  const origin = `Promoted from ${source.name}, v${original.version}`;
  const note = options.note ? `${origin}: ${options.note}` : origin;
  const version = await data.versions.publish({ ...saved, draft: next.file }, personOf(target.principal).email, note);
  await data.promotions.markFlow(saved.id, version, source.id);
  const flags = [conflicts.length > 0 && 'overwritten', options.skipTests && 'tests skipped'];
  audit('flow.promoted', slug, `Version ${version}`, origin, source.id, ...flags, ...opens);
  return version;
}

/** Publishes the source's live flows in the target, with their tools, files and sub-flows, in one transaction. */
export async function promote(sides: Sides, options: Promoting): Promise<Promotion> {
  const { target } = sides;
  const plan = await expectedPlan(sides, options);
  const preview = await previewOf(plan, options);
  const [blocker] = preview.blockers;
  if (blocker) throw new BridleError(blocker.code, blocker.detail, { data: { promotion: preview as unknown as Json } });
  const recheck = async (): Promise<void> => void (await expectedPlan(sides, { ...options, expect: plan.digest }));
  if (plan.isEmpty) {
    // Tools that came by an import are found by their names, which a rename would end.
    if (plan.tools.some(({ newId }) => newId))
      await withLiveLock(target, () => recheck().then(() => linkTools(target.data, plan)));
    return preview;
  }
  if (plan.files.some(({ copy }) => !copy)) {
    await copyFiles(sides, plan.files);
    return promote(sides, { ...options, expect: plan.digest });
  }
  if (!options.skipTests) assertPassed(await testInTarget(plan));
  const carried = new Map(preview.findings.map((each) => [`${each.flow} ${each.fingerprint}`, each.acceptedFor]));
  const acceptedFor = ({ flow, fingerprint }: BlockingFinding): string | undefined =>
    carried.get(`${flow} ${fingerprint}`) ?? undefined;
  const change = { ...plan.change, acceptedFor };
  const versions = await goLive(
    target,
    change,
    { ...options, skipTests: true, recheck },
    async (transaction, opens) => {
      for (const tool of plan.tools) await storeTool(transaction, plan, tool);
      await linkTools(transaction.data, plan);
      return Array.fromAsync(plan.flows, (flow) => storeFlow(transaction, plan, flow, options, opens[flow.slug] ?? []));
    },
  );
  const flows = preview.flows.map((flow, index) => ({ ...flow, version: versions[index] ?? flow.version }));
  return { ...preview, outcome: 'promoted', flows };
}
