import { type JsonObject, type TriggerKind, triggerSpecOf } from '@bridle/flow';

/** A trigger under another id. Some kinds remember their first, which a URL or a secret is kept under. */
export function renameTrigger(trigger: JsonObject, kind: TriggerKind | undefined, id: string): JsonObject {
  const { firstId = trigger.id, ...rest } = trigger;
  const remembers = kind && 'firstId' in triggerSpecOf(kind).schema.shape && firstId !== undefined && firstId !== id;
  return { ...rest, id, ...(remembers && { firstId }) };
}
