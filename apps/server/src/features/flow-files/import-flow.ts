import type { ImportReport } from '@bridle/api';
import type { RouteRequest } from '../../platform/http/handler.ts';
import { withToolsPinned } from '../../platform/library/dependencies.ts';
import { checkSlug, createDraft } from '../flows/slugs.ts';
import { unbundle } from './bundled-dependencies.ts';
import { importCalled } from './import-called.ts';
import { importNeeds } from './import-needs.ts';
import { automationOf, importedDrafts, toolNotes } from './import-notes.ts';
import { localise, placesOf } from './localise.ts';
import { placeTools, storeTools } from './place-tools.ts';

/** Makes a new draft of a file, with its tools and sub-flows. Nothing of the account's is replaced. */
export async function importFlow(request: RouteRequest<'POST /api/flow-imports'>): Promise<ImportReport> {
  const { services, principal, data, query, body: bundle } = request;
  const { flow, dependencies } = unbundle(bundle);
  for (const slug of Object.keys(dependencies.flows)) checkSlug(slug);
  const tools = await placeTools(services, principal.workspace, bundle, Object.keys(bundle.tools ?? {}), new Set());
  const needs = await importNeeds(data, bundle);

  await storeTools(request, tools, query);
  const places = placesOf(tools);
  const flows = await importCalled(data, flow, dependencies.flows, places, (_slug, { draft }) => !draft);
  const slug = await createDraft(data, await withToolsPinned(data, localise(flow, places, {})));
  const { id } = await data.flows.get(slug);
  for (const testCase of bundle.tests ?? []) await data.testCases.add(id, testCase);
  return {
    slug,
    // Only a tool that a flow has already is ever updated.
    tools: tools.map(({ name, was, outcome }) => ({ name, was, outcome: outcome === 'updated' ? 'added' : outcome })),
    flows,
    needs,
    notes: toolNotes(bundle, tools),
    ...automationOf(importedDrafts(slug, bundle, flows)),
  };
}
