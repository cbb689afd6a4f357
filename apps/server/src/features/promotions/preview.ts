import type { Promoting, Promotion } from '@bridle/api';
import { alertRoutesOf, closings, type Dependencies, type FlowFile, openings, toolReferences } from '@bridle/flow';
import { dependenciesOf } from '../../platform/library/dependencies.ts';
import { switchesOf } from '../flow-files/trigger-switches.ts';
import { insteadOf, obstaclesTo } from '../flows/live-change.ts';
import { blockersOf } from './blockers.ts';
import { acceptedInSource } from './carry-findings.ts';
import { lacksOf } from './lacks.ts';
import { credentialMask, type Mask } from './mask-credentials.ts';
import type { Plan } from './plan.ts';
import { differences, type FlowPlan } from './plan-flows.ts';
import { numberFor, type ToolPlan } from './plan-tools.ts';

const fileAfter = ({ next, live }: FlowPlan): FlowFile => next?.file ?? (live as FlowFile);

function flowView({ reaches }: Plan, flow: FlowPlan, mask: Mask): Promotion['flows'][number] {
  const { slug, original, stored, live, next } = flow;
  const file = fileAfter(flow);
  return {
    slug,
    name: file.name,
    outcome: next ? (live ? 'changed' : 'new') : 'unchanged',
    sourceVersion: original.version,
    version: stored?.live?.version ?? null,
    changes: next && live ? mask(differences(live, file)) : null,
    reaches: reaches.flows.get(slug) ?? [],
    opens: openings(live, file),
    closes: closings(live, file),
  };
}

function toolViews({ flows, reaches }: Plan, tool: ToolPlan, mask: Mask): Promotion['tools'] {
  const { name, was, wanted, versions, additions } = tool;
  const references = flows
    .flatMap(({ live }) => (live ? toolReferences(live) : []))
    .filter((each) => each.name === name);
  const inUse = versions.filter((each, index) =>
    references.some(({ version }) => version === each.version || (version === 'latest' && index === 0)),
  );
  const replaced = inUse.find((each) => !wanted.some(({ essence }) => essence === each.essence));
  return wanted.map(({ version: sourceVersion, essence, definition }) => {
    const isAdded = additions.some((addition) => addition.essence === essence && essence !== versions[0]?.essence);
    const isUsed = inUse.some((each) => each.essence === essence);
    // A node may also move to a version that the target has had all along.
    const before = isAdded ? (replaced ?? versions[0]) : isUsed ? undefined : replaced;
    return {
      name,
      was,
      outcome: before ? 'changed' : isAdded ? 'new' : 'unchanged',
      sourceVersion,
      version: numberFor(tool, essence) as number,
      before: before ? mask(before.definition) : null,
      after: before || isAdded ? mask(definition) : null,
      reaches: essence === additions.at(-1)?.essence ? (reaches.tools.get(name) ?? []) : [],
    };
  });
}

function notesOn({ source, target }: Plan, { slug, original, live, next }: FlowPlan): string[] {
  const known = switchesOf(live);
  const added = [...switchesOf(next?.file)].filter(([name, isOn]) => !isOn && !known.has(name));
  const alerted = (file: FlowFile | undefined): Set<string> =>
    new Set((file ? alertRoutesOf(file) : []).map((route) => route.target));
  return [
    ...(original.stored.changed
      ? [`The draft of "${slug}" in ${source.name} has unpublished edits, which stay behind.`]
      : []),
    ...added.map(([name]) => `The ${name} of "${slug}" arrives switched off. Switch it on in ${target.name}.`),
    ...[...alerted(next?.file).difference(alerted(live))].map((to) => `"${slug}" sends alerts to ${to}.`),
  ];
}

/** The promoted flows and their tools, as the target will have them. */
async function usedAfter({ target, flows, change }: Plan): Promise<Dependencies> {
  const files = Object.fromEntries(flows.map((flow) => [flow.slug, fileAfter(flow)]));
  const nodes = Object.values(files).flatMap((file) => file.nodes.filter(({ kind }) => kind === 'tool'));
  const { tools } = await dependenciesOf(target.data, { format: 1, name: '', nodes, edges: [] }, insteadOf(change));
  return { tools, flows: files };
}

/** What a plan would change, and what stands in its way. */
export async function previewOf(plan: Plan, options: Promoting): Promise<Promotion> {
  const { source, target, flows, tools, isEmpty } = plan;
  const used = await usedAfter(plan);
  const mask = credentialMask(plan);
  const obstacles = await obstaclesTo(target, plan.change);
  const acceptedFor = obstacles.length > 0 ? await acceptedInSource(plan, used.tools) : undefined;
  const found = {
    lacks: await lacksOf(plan, used),
    conflicts: [...flows, ...tools]
      .flatMap(({ conflicts }) => conflicts)
      .map((conflict) => ({ ...conflict, detail: mask(conflict.detail), changes: mask(conflict.changes) })),
    findings: obstacles.map(({ finding }) => ({ ...finding, acceptedFor: acceptedFor?.(finding) ?? null })),
  };
  const { blockers, callers } = isEmpty ? { blockers: [], callers: [] } : await blockersOf(plan, used, found, options);
  return {
    outcome: isEmpty ? 'unchanged' : blockers.length > 0 ? 'blocked' : 'ready',
    digest: plan.digest,
    from: { id: source.id, name: source.name },
    to: { id: target.id, name: target.name },
    flows: flows.map((flow) => flowView(plan, flow, mask)),
    tools: tools.flatMap((tool) => toolViews(plan, tool, mask)),
    ...found,
    callers,
    notes: [
      ...flows.flatMap((flow) => notesOn(plan, flow)),
      ...plan.files.flatMap(({ original, copy }) => (copy || isEmpty ? [] : `The file "${original.name}" is copied.`)),
    ],
    blockers,
  };
}
