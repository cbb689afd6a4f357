import type { JsonObject } from '@bridle/flow';

/** A trigger under another id. A webhook remembers its first, which its URL and secret are kept under. */
export function renameTrigger(trigger: JsonObject, id: string): JsonObject {
  const { firstId = trigger.id, ...rest } = trigger;
  const keepsUrl = trigger.kind === 'webhook' && firstId !== undefined && firstId !== id;
  return { ...rest, id, ...(keepsUrl && { firstId }) };
}
