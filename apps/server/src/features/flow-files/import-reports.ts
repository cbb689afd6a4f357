import type { ImportReport, UpdateReport } from '@bridle/api';
import { alertRoutesOf, asText, type FlowFile, openings, stoppedTriggers, typedTriggers } from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';
import type { Scope } from '../../platform/http/handler.ts';
import { serverKindOf } from '../tools/kinds/registry.ts';
import type { Imported } from './import-flow.ts';
import { importNeeds } from './import-needs.ts';
import { switchesOf } from './trigger-switches.ts';

/** What in the new drafts would act with no caller, for their owner to look at before publishing. */
function automationOf({ slug, bundle, flows }: Imported): Pick<ImportReport, 'triggers' | 'alerts'> {
  const added = flows.filter(({ outcome }) => outcome === 'to_publish');
  const drafts = [
    [slug, bundle] as const,
    ...added.map((flow) => [flow.slug, bundle.flows?.[flow.was] as FlowFile] as const),
  ];
  return {
    triggers: drafts.flatMap(([flow, file]) =>
      typedTriggers(file).map(({ id, kind }) => ({ flow, id: asText(id), kind: asText(kind) })),
    ),
    alerts: drafts.flatMap(([flow, file]) =>
      [...new Set(alertRoutesOf(file).map(({ target }) => target))].map((target) => ({ flow, target })),
    ),
  };
}

/** What of a file's tools the workspace does not get as it was written. */
function toolNotes({ bundle, tools: places }: Imported): string[] {
  return Object.entries(bundle.tools ?? {}).flatMap(([name, written]) => {
    const tool = places.find(({ was }) => was === name)?.tool;
    if (!tool) return `The tool ${name} was left out, since no node uses it.`;
    return serverKindOf(tool).importNotes?.(name, written, tool) ?? [];
  });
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

/** What a person must supply and look at before a new flow can be published. */
export async function importReport({ data }: Scope, imported: Imported): Promise<ImportReport> {
  const { slug, bundle, tools, flows } = imported;
  return {
    slug,
    // Only a tool that a flow has already is ever updated.
    tools: tools.map(({ name, was, outcome }) => ({ name, was, outcome: outcome === 'updated' ? 'added' : outcome })),
    flows,
    needs: await importNeeds(data, bundle),
    notes: toolNotes(imported),
    ...automationOf(imported),
  };
}

/** The same for an import in place, with how its draft differs from what is live. */
export async function updateReport({ services, principal, data }: Scope, imported: Imported): Promise<UpdateReport> {
  const { slug, outcome, bundle, draft, live, tools, flows, followers } = imported;
  const problems = await services.library.problems(principal.workspace, draft);
  return {
    slug,
    outcome,
    published: live !== undefined,
    changed: (await data.flows.get(slug)).changed,
    tools: tools.map(({ name, was, outcome }) => ({ name, was, outcome, reaches: followers.get(name) ?? [] })),
    flows,
    triggers: {
      off: [...switchesOf(draft)].filter(([, isOn]) => !isOn).map(([name]) => name),
      stopping: stoppedTriggers(live, draft).map(({ kind, id }) => `${kind} ${id}`),
      opens: openings(live, draft),
    },
    alerts: automationOf(imported).alerts,
    notes: [...toolNotes(imported), ...(await triggerNotes(data, flows))],
    needs: await importNeeds(data, bundle),
    problems: problems.filter(({ severity }) => severity === 'error'),
  };
}
