import { asPublished, calledFlows, type Dependencies, type FlowFile, toolKey, toolReferences } from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';
import { dependenciesOf } from '../../platform/library/dependencies.ts';

/** A flow's dependencies, with the draft of any that was never published, as after an import. Else it would be lost. */
export async function exportedDependencies(data: WorkspaceData, flow: FlowFile): Promise<Dependencies> {
  const { tools, flows } = await dependenciesOf(data, flow);
  const called = new Map(Object.entries(flows));
  const toVisit = [flow, ...called.values()];
  for (const file of toVisit) {
    for (const reference of toolReferences(file).filter((wanted) => !Object.hasOwn(tools, toolKey(wanted)))) {
      // A draft is not the version that a number names.
      const draft = reference.version === 'latest' && (await data.toolDrafts.find(reference.name));
      if (draft) tools[toolKey(reference)] = { name: draft.name, version: null, definition: asPublished(draft.tool) };
    }
    for (const slug of calledFlows(file)) {
      const draft = !called.has(slug) && (await data.flows.find(slug))?.draft;
      if (!draft) continue;
      const own = await dependenciesOf(data, draft);
      Object.assign(tools, own.tools);
      for (const [inner, innerFile] of [[slug, draft] as const, ...Object.entries(own.flows)]) {
        if (!called.has(inner)) toVisit.push(innerFile);
        called.set(inner, innerFile);
      }
    }
  }
  return { tools, flows: Object.fromEntries(called) };
}
