import { type Accepting, type ImportReport, personOf, type UpdateReport } from '@bridle/api';
import { type FlowBundle, type FlowFile, isReviewed } from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';
import type { Scope } from '../../platform/http/handler.ts';
import { withToolsPinned } from '../../platform/library/dependencies.ts';
import { changeLive } from '../flows/live-change.ts';
import { checkSlug, createDraft, putDraft } from '../flows/slugs.ts';
import { assertPackagesAdded } from '../python-packages/package-uses.ts';
import { mergeTests } from '../test-cases/merge-tests.ts';
import { unbundle } from './bundled-dependencies.ts';
import { withOwnFiles } from './bundled-files.ts';
import { exportedDependencies } from './exported-dependencies.ts';
import { liveFollowers, passGatesEarly } from './live-tools.ts';
import { type Existing, localise, placesOf } from './localise.ts';
import { existingAt, isAlike, placeFlows } from './place-flows.ts';
import { newTools, placeTools, storeTools, type ToolPlace } from './place-tools.ts';
import { keepTypedCredentials } from './typed-credentials.ts';

export interface ImportOptions extends Accepting {
  /** The flow to create or update in place. Without it the file becomes a new flow, and nothing is replaced. */
  slug?: string;
  skipTests?: boolean;
}

/** What an import has stored. */
export interface Imported extends Pick<UpdateReport, 'slug' | 'outcome'>, Pick<ImportReport, 'flows'> {
  /** The file, with the typed credentials that the drafts have kept. */
  bundle: FlowBundle;
  draft: FlowFile;
  live: FlowFile | undefined;
  tools: ToolPlace[];
  /** The published flows that each updated tool has reached, by the tool's name. */
  followers: Map<string, string[]>;
}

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

function auditDetails(tools: readonly ToolPlace[], { acceptFindings, skipTests }: ImportOptions): string[] {
  const stored = tools.filter(({ outcome }) => outcome === 'added' || outcome === 'updated');
  return [
    ...stored.map(({ name, outcome }) => `The tool ${name} was ${outcome}`),
    acceptFindings ? 'findings accepted' : '',
    skipTests ? 'tests skipped' : '',
  ];
}

/** Makes a draft of a file, with its tools, sub-flows and test cases. Doing it again into a slug changes nothing. */
export async function importFlow(scope: Scope, file: FlowBundle, options: ImportOptions): Promise<Imported> {
  const { data } = scope;
  const { slug: target } = options;
  const bundle = await withOwnFiles(data, target === undefined ? file : await keepTypedCredentials(data, target, file));
  const { flow, dependencies } = unbundle(bundle);
  for (const slug of [target ?? [], Object.keys(dependencies.flows)].flat()) checkSlug(slug);
  const existing = target === undefined ? {} : await existingAt(data, target);
  const own = await usedBy(data, existing);
  const tools = await placeTools(scope, bundle, own.tools);
  const places = placesOf(tools);
  const { tests = [] } = bundle;

  const followers = await liveFollowers(data, tools);
  await assertPackagesAdded(data, newTools(tools.filter(({ name }) => followers.get(name)?.length)));
  if (existing.id && followers.values().some((slugs) => slugs.length > 0))
    await passGatesEarly(scope, { id: existing.id, draft: localise(flow, places, existing), tests }, tools, options);

  // A Python tool has no draft, so storing it changes the live flows that follow its name.
  const change = { tools: newTools(tools.filter(({ tool }) => !isReviewed(tool))) };
  const mayChange = (slug: string, { draft }: Existing): boolean => slug !== target && (!draft || own.flows.has(slug));
  return changeLive(scope, change, options, async (commit) => {
    const called = await placeFlows(data, flow, dependencies.flows, places, mayChange);
    const flows = called.map(({ draft: _, ...place }) => place);
    const draft = await withToolsPinned(data, localise(flow, places, existing));
    const isSame = isAlike(existing.draft, draft);
    return commit(async ({ data, audit }) => {
      await storeTools(data, personOf(scope.principal).email, tools);
      for (const place of called) if (place.draft) await putDraft(data, place.slug, place.draft);
      if (target !== undefined && !isSame) await putDraft(data, target, draft);
      const slug = target ?? (await createDraft(data, draft));
      const hasNewTests = await mergeTests(data, (await data.flows.get(slug)).id, tests);
      const isChanged = !isSame || hasNewTests || tools.some(({ isStored }) => !isStored);
      if (isChanged || called.some((place) => place.draft))
        audit('flow.imported', slug, ...auditDetails(tools, options));
      const outcome = existing.id ? (isChanged ? 'updated' : 'unchanged') : 'created';
      return { slug, outcome, bundle, draft, live: existing.live, tools, flows, followers };
    });
  });
}
