import {
  calledFlows,
  calleesFirst,
  type FlowBundle,
  type FlowFile,
  isSameFlow,
  isSameJson,
  openings,
  type TestCase,
  toolReferences,
  withoutPins,
} from '@bridle/flow';
import type { UpdateReport } from '@bridle/flow/api';
import type { AccountData } from '@bridle/store';
import { withToolsPinned } from '../flows/dependencies.ts';
import { checkSlug } from '../flows/slugs.ts';
import type { RouteRequest } from '../http/handler.ts';
import type { Services } from '../services/services.ts';
import { unbundle } from './bundled-dependencies.ts';
import { exportedDependencies } from './exported-dependencies.ts';
import { automationOf, checked } from './import-flow.ts';
import { importNeeds } from './import-needs.ts';
import { liveFollowers, passGatesEarly } from './live-tools.ts';
import { type Existing, localise, type Places } from './localise.ts';
import { placeTool, storeTool, type ToolPlace } from './place-tools.ts';
import { switchesOf, withSwitches } from './trigger-switches.ts';
import { keepTypedCredentials } from './typed-credentials.ts';

/** The tools and flows that the flow at the slug uses already. Only these may be changed. */
interface Own {
  tools: Set<string>;
  flows: Set<string>;
}

async function existingAt(data: AccountData, slug: string): Promise<Existing & { id?: string }> {
  const { id, draft, live } = (await data.flows.find(slug)) ?? {};
  return { id, draft, live: live && (await data.definitions.get<FlowFile>(live.definitionId)) };
}

async function usedBy(data: AccountData, { draft, live }: Existing): Promise<Own> {
  const used = await Promise.all([draft, live].flatMap((file) => (file ? exportedDependencies(data, file) : [])));
  return {
    tools: new Set(used.flatMap(({ tools }) => Object.values(tools).map(({ name }) => name))),
    flows: new Set(used.flatMap(({ flows }) => Object.keys(flows))),
  };
}

async function placeTools(services: Services, owner: string, bundle: FlowBundle, own: Own): Promise<ToolPlace[]> {
  const files = [bundle, ...Object.values(bundle.flows ?? {})];
  const wanted = new Set(files.flatMap(toolReferences).map(({ name }) => name));
  const places: ToolPlace[] = [];
  for (const [was, tool] of Object.entries(bundle.tools ?? {}).filter(([name]) => wanted.has(name))) {
    const claimed = new Set([...places.map(({ name }) => name), ...wanted].filter((name) => name !== was));
    const definition = await checked(services, owner, was, tool);
    places.push(await placeTool(services.store.of(owner), was, definition, own.tools, claimed));
  }
  return places;
}

function isAlike(stored: FlowFile | undefined, draft: FlowFile): boolean {
  return stored !== undefined && isSameFlow(withSwitches(stored, switchesOf(stored)), draft);
}

async function saveDraft(
  data: AccountData,
  slug: string,
  draft: FlowFile,
  { draft: before }: Existing,
): Promise<UpdateReport['outcome']> {
  if (isAlike(before, draft)) return 'unchanged';
  if (await data.flows.create(slug, draft)) return 'created';
  await data.flows.save(slug, draft);
  return 'updated';
}

/** A called flow keeps its slug, unless that belongs to a flow which is another and which this one does not call. */
async function importCalled(
  data: AccountData,
  was: string,
  file: FlowFile,
  places: Places,
  mayChange: (slug: string, existing: Existing) => boolean,
): Promise<UpdateReport['flows'][number]> {
  for (let count = 1; ; count++) {
    const slug = count === 1 ? was : `${was.slice(0, 58)}-${count}`;
    const existing = await existingAt(data, slug);
    const asLive = await withToolsPinned(data, localise(file, places, { draft: existing.live }));
    if (isAlike(existing.live, withoutPins(asLive))) return { slug, was, outcome: 'reused' };
    const draft = await withToolsPinned(data, localise(file, places, existing));
    if (!isAlike(existing.draft, draft) && !mayChange(slug, existing)) continue;
    await saveDraft(data, slug, draft, existing);
    return { slug, was, outcome: 'to_publish' };
  }
}

/** The file's cases replace those of the same names, and the others stay. Gives whether anything changed. */
async function mergeTests({ testCases }: AccountData, flowId: string, given: readonly TestCase[]): Promise<boolean> {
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
export async function updateFlow({
  services,
  caller: { account },
  params: { slug },
  query,
  body,
}: RouteRequest<'PUT /api/flow-imports/:slug'>): Promise<UpdateReport> {
  const data = services.store.of(account.id);
  const bundle = await keepTypedCredentials(data, slug, body);
  const { flow, dependencies } = unbundle(bundle);
  const called = new Map(Object.entries(dependencies.flows));
  for (const name of [slug, ...called.keys()]) checkSlug(name);
  const existing = await existingAt(data, slug);
  const own = await usedBy(data, existing);
  const tools = await placeTools(services, account.id, bundle, own);
  const places = { tools: new Map(tools.map((place) => [place.was, place])), flows: new Map<string, string>() };
  const { tests = [] } = bundle;

  const followers = await liveFollowers(services, account.id, tools);
  if (existing.id && followers.values().some((slugs) => slugs.length > 0)) {
    const kept = (await data.testCases.list(existing.id)).filter(({ name }) => !tests.some((it) => it.name === name));
    const candidate = { id: existing.id, draft: localise(flow, places, existing), tests: [...kept, ...tests] };
    await passGatesEarly(services, account.id, candidate, tools, query);
  }
  for (const place of tools) await storeTool(data, account.email, place);
  services.library.forget();

  const flows: UpdateReport['flows'] = [];
  const mayChange = (other: string, { draft }: Existing): boolean => other !== slug && (!draft || own.flows.has(other));
  for (const was of calleesFirst([...called.keys()], (name) => calledFlows(called.get(name) as FlowFile))) {
    const imported = await importCalled(data, was, called.get(was) as FlowFile, places, mayChange);
    places.flows.set(was, imported.slug);
    flows.push(imported);
  }
  const draft = await withToolsPinned(data, localise(flow, places, existing));
  const saved = await saveDraft(data, slug, draft, existing);
  const { id, changed } = await data.flows.get(slug);
  const isMoreChanged = (await mergeTests(data, id, tests)) || tools.some(({ isStored }) => !isStored);
  const switches = switchesOf(draft);
  const added = flows.flatMap((it): [string, FlowFile][] =>
    it.outcome === 'reused' ? [] : [[it.slug, called.get(it.was) as FlowFile]],
  );
  return {
    slug,
    outcome: saved === 'unchanged' && isMoreChanged ? 'updated' : saved,
    published: existing.live !== undefined,
    changed,
    tools: tools.map(({ name, was, outcome }) => ({ name, was, outcome, reaches: followers.get(name) ?? [] })),
    flows,
    triggers: {
      off: [...switches].filter(([, isOn]) => !isOn).map(([name]) => name),
      stopping: [...switchesOf(existing.live)]
        .filter(([name, isOn]) => isOn && !switches.get(name))
        .map(([name]) => name),
      opens: openings(existing.live, draft),
    },
    alerts: automationOf([[slug, draft], ...added]).alerts,
    needs: await importNeeds(data, bundle),
    problems: (await services.library.problems(account.id, draft)).filter(({ severity }) => severity === 'error'),
  };
}
