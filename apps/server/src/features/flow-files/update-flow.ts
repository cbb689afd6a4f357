import type { UpdateReport } from '@bridle/api';
import { isSameJson, openings, stoppedTriggers, type TestCase, toolsUsedIn } from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';
import type { RouteRequest } from '../../platform/http/handler.ts';
import { withToolsPinned } from '../../platform/library/dependencies.ts';
import { checkSlug } from '../flows/slugs.ts';
import { unbundle } from './bundled-dependencies.ts';
import { exportedDependencies } from './exported-dependencies.ts';
import { existingAt, importCalled, saveDraft } from './import-called.ts';
import { importNeeds } from './import-needs.ts';
import { automationOf, importedDrafts, toolNotes } from './import-notes.ts';
import { liveFollowers, passGatesEarly } from './live-tools.ts';
import { type Existing, localise, placesOf } from './localise.ts';
import { placeTools, storeTools } from './place-tools.ts';
import { switchesOf } from './trigger-switches.ts';
import { keepTypedCredentials } from './typed-credentials.ts';

/** The tools and flows that the flow at the slug uses already. Only these may be changed. */
interface Own {
  tools: Set<string>;
  flows: Set<string>;
}

async function usedBy(data: WorkspaceData, { draft, live }: Existing): Promise<Own> {
  const used = await Promise.all([draft, live].flatMap((file) => (file ? exportedDependencies(data, file) : [])));
  return {
    tools: new Set(used.flatMap(({ tools }) => Object.values(tools).map(({ name }) => name))),
    flows: new Set(used.flatMap(({ flows }) => Object.keys(flows))),
  };
}

/** The triggers that are off in the drafts of the called flows that were imported. */
async function triggerNotes(data: WorkspaceData, flows: UpdateReport['flows']): Promise<string[]> {
  const notes: string[] = [];
  for (const { slug } of flows.filter(({ outcome }) => outcome === 'to_publish')) {
    for (const [name, isOn] of switchesOf((await data.flows.get(slug)).draft))
      if (!isOn) notes.push(`The ${name} of ${slug} is off: switch it on in the app.`);
  }
  return notes;
}

/** The file's cases replace those of the same names, and the others stay. Gives whether anything changed. */
async function mergeTests({ testCases }: WorkspaceData, flowId: string, given: readonly TestCase[]): Promise<boolean> {
  const stored = Map.groupBy(await testCases.list(flowId), ({ name }) => name);
  let isChanged = false;
  for (const [name, cases] of Map.groupBy(given, (testCase) => testCase.name)) {
    const stale = new Set(stored.get(name));
    for (const testCase of cases) {
      const same = stale.values().find(({ id: _, createdAt: __, ...kept }) => isSameJson(kept, testCase));
      if (same) stale.delete(same);
      else await testCases.add(flowId, testCase);
      isChanged ||= !same;
    }
    for (const { id } of stale) await testCases.remove(flowId, id);
    isChanged ||= stale.size > 0;
  }
  return isChanged;
}

/** Makes the draft at a slug what a file says, with its tools and sub-flows. Doing it again changes nothing. */
export async function updateFlow(request: RouteRequest<'PUT /api/flow-imports/:slug'>): Promise<UpdateReport> {
  const { services, principal, data, params, query, body } = request;
  const { slug } = params;
  const bundle = await keepTypedCredentials(data, slug, body);
  const { flow, dependencies } = unbundle(bundle);
  for (const name of [slug, ...Object.keys(dependencies.flows)]) checkSlug(name);
  const existing = await existingAt(data, slug);
  const own = await usedBy(data, existing);
  const wanted = [...toolsUsedIn(bundle)].filter((name) => Object.hasOwn(bundle.tools ?? {}, name));
  const tools = await placeTools(services, principal.workspace, bundle, wanted, own.tools);
  const places = placesOf(tools);
  const { tests = [] } = bundle;

  const followers = await liveFollowers(data, tools);
  if (existing.id && followers.values().some((slugs) => slugs.length > 0)) {
    const kept = (await data.testCases.list(existing.id)).filter(({ name }) => !tests.some((it) => it.name === name));
    const candidate = { id: existing.id, draft: localise(flow, places, existing), tests: [...kept, ...tests] };
    await passGatesEarly(services, principal.workspace, candidate, tools, query);
  }
  await storeTools(request, tools, query);

  const mayChange = (other: string, { draft }: Existing): boolean => other !== slug && (!draft || own.flows.has(other));
  const flows = await importCalled(data, flow, dependencies.flows, places, mayChange);
  const draft = await withToolsPinned(data, localise(flow, places, existing));
  const saved = await saveDraft(data, slug, draft, existing);
  const { id, changed } = await data.flows.get(slug);
  const isMoreChanged = (await mergeTests(data, id, tests)) || tools.some(({ isStored }) => !isStored);
  const switches = switchesOf(draft);
  return {
    slug,
    outcome: saved === 'unchanged' && isMoreChanged ? 'updated' : saved,
    published: existing.live !== undefined,
    changed,
    tools: tools.map(({ name, was, outcome }) => ({ name, was, outcome, reaches: followers.get(name) ?? [] })),
    flows,
    triggers: {
      off: [...switches].filter(([, isOn]) => !isOn).map(([name]) => name),
      stopping: stoppedTriggers(existing.live, draft).map(({ kind, id }) => `${kind} ${id}`),
      opens: openings(existing.live, draft),
    },
    alerts: automationOf(importedDrafts(slug, bundle, flows)).alerts,
    notes: [...toolNotes(bundle, tools), ...(await triggerNotes(data, flows))],
    needs: await importNeeds(data, bundle),
    problems: (await services.library.problems(principal.workspace, draft)).filter(
      ({ severity }) => severity === 'error',
    ),
  };
}
