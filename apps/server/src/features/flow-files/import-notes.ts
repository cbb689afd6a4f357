import type { ImportReport } from '@bridle/api';
import { alertRoutesOf, asText, type FlowBundle, type FlowFile, isSameJson, typedTriggers } from '@bridle/flow';
import type { ToolPlace } from './place-tools.ts';

type Draft = [slug: string, file: FlowFile];

/** The file's flow, and those that it calls which were not here already. */
export function importedDrafts(slug: string, bundle: FlowBundle, flows: ImportReport['flows']): Draft[] {
  const added = flows.filter(({ outcome }) => outcome === 'to_publish');
  return [[slug, bundle], ...added.map((flow): Draft => [flow.slug, bundle.flows?.[flow.was] as FlowFile])];
}

/** What in the new drafts would act with no caller, for their owner to look at before publishing. */
export function automationOf(drafts: Draft[]): Pick<ImportReport, 'triggers' | 'alerts'> {
  return {
    triggers: drafts.flatMap(([flow, file]) =>
      typedTriggers(file).map(({ id, kind }) => ({ flow, id: asText(id), kind: asText(kind) })),
    ),
    alerts: drafts.flatMap(([flow, file]) =>
      [...new Set(alertRoutesOf(file).map(({ target }) => target))].map((target) => ({ flow, target })),
    ),
  };
}

/** What of a file's tools the account does not get as it was written. */
export function toolNotes({ tools = {} }: FlowBundle, places: readonly ToolPlace[]): string[] {
  return Object.entries(tools).flatMap(([name, written]) => {
    const tool = places.find(({ was }) => was === name)?.tool;
    if (!tool) return `The tool ${name} was left out, since no node uses it.`;
    if (written.kind !== 'python') return [];
    const unread = (['description', 'parameters'] as const).filter(
      (field) => Object.keys(written[field]).length > 0 && !isSameJson(written[field], tool[field]),
    );
    return unread.map(
      (field) => `The file’s "${field}" of ${name} was left out: a Python tool’s comes from its source.`,
    );
  });
}
