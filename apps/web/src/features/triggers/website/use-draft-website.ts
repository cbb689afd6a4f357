import { asText, type FlowFile, type JsonObject, startOf, typedTriggers } from '@bridle/flow';
import { useDraft, useDraftState } from '../../flow/draft/draft-context.tsx';
import { changeConfig, freeName } from '../../flow/draft/edits.ts';

/** A flow's website trigger, as it is typed. */
export function websiteIn(flow: FlowFile): JsonObject | undefined {
  return typedTriggers(flow).find(({ kind }) => kind === 'website');
}

function withWebsite(flow: FlowFile, settings: JsonObject): FlowFile {
  const all = typedTriggers(flow);
  const before = websiteIn(flow);
  const id = freeName('website', (name) => all.some((trigger) => asText(trigger.id) === name));
  const triggers = before
    ? all.with(all.indexOf(before), { ...before, ...settings })
    : [...all, { kind: 'website', id, enabled: true, ...settings }];
  return changeConfig(flow, startOf(flow)?.id ?? '', (config) => ({ ...config, triggers }));
}

/** The draft's website trigger. The first change adds one that is on. */
export function useDraftWebsite(): [JsonObject | undefined, (settings: JsonObject) => void] {
  const draft = useDraft();
  return [
    useDraftState(({ flow }) => websiteIn(flow)),
    (settings) => draft.edit((flow) => withWebsite(flow, settings)),
  ];
}
