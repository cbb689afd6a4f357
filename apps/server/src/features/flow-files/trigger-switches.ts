import {
  asText,
  type FlowFile,
  isJsonObject,
  isSameJson,
  type JsonObject,
  type TriggerKind,
  triggerSpecOf,
  typedTriggers,
} from '@bridle/flow';
import { withConfigs } from './rewrite.ts';

const nameOf = ({ kind, id }: JsonObject): string => `${asText(kind)} ${asText(id)}`;
const lastingNameOf = (trigger: JsonObject): string =>
  nameOf({ ...trigger, id: trigger.firstId ?? trigger.id ?? null });
const settingsOf = ({ id: _, enabled: __, ...settings }: JsonObject): JsonObject => settings;

function withTriggers(flow: FlowFile, change: (trigger: JsonObject) => JsonObject): FlowFile {
  return withConfigs(flow, ({ kind, config }) =>
    kind === 'start' && Array.isArray(config.triggers)
      ? { ...config, triggers: config.triggers.map((trigger) => (isJsonObject(trigger) ? change(trigger) : trigger)) }
      : undefined,
  );
}

/** Whether each of a flow's triggers is switched on, by its kind and id: `schedule nightly`. */
export function switchesOf(flow: FlowFile | undefined): Map<string, boolean> {
  return new Map((flow ? typedTriggers(flow) : []).map((trigger) => [nameOf(trigger), trigger.enabled === true]));
}

/** The same by the ids that they first had, by which one is found however often it was renamed. */
export function lastingSwitchesOf(flow: FlowFile | undefined): Map<string, boolean> {
  return new Map((flow ? typedTriggers(flow) : []).map((each) => [lastingNameOf(each), each.enabled === true]));
}

/** A file can switch a trigger off, and only the workspace can have it on. Without `switches` a flow has none. */
export function withSwitches(flow: FlowFile, switches?: ReadonlyMap<string, boolean>): FlowFile {
  return withTriggers(flow, (trigger) => {
    const { enabled = true, ...rest } = trigger;
    if (!switches) return rest;
    const wasOn = switches.get(nameOf(trigger)) ?? switches.get(lastingNameOf(trigger));
    // What is no boolean stays, for validation to name.
    return { ...rest, enabled: enabled === true ? (wasOn ?? false) : enabled };
  });
}

/** A flow without its triggers' switches, and the first ids that tie them to their URLs. */
export function withoutTriggerState(flow: FlowFile): FlowFile {
  return withTriggers(flow, ({ enabled: _, firstId: __, ...rest }) => rest);
}

/** A flow whose triggers go on from those of `earlier`, with their switches and URLs. A new one is off. */
export function withTriggerStateOf(flow: FlowFile, earlier: FlowFile | undefined): FlowFile {
  const [triggers, free] = [typedTriggers(flow), new Set(earlier && typedTriggers(earlier))];
  const counterparts = new Map<JsonObject, JsonObject>();
  for (const isSame of [
    (a: JsonObject, b: JsonObject) => lastingNameOf(a) === lastingNameOf(b),
    (a: JsonObject, b: JsonObject) => nameOf(a) === nameOf(b),
    // Not every kind remembers that it was renamed.
    (a: JsonObject, b: JsonObject) => isSameJson(settingsOf(a), settingsOf(b)) && !remembersFirstId(a),
  ]) {
    for (const trigger of triggers.filter((each) => !counterparts.has(each))) {
      const found = free.values().find((other) => isSame(trigger, other));
      if (found && free.delete(found)) counterparts.set(trigger, found);
    }
  }
  return withTriggers(flow, (trigger) => {
    const before = counterparts.get(trigger);
    if (!before) return { ...trigger, enabled: false };
    const { firstId: _, ...rest } = trigger;
    const firstId = before.firstId ?? before.id ?? null;
    const isRenamed = remembersFirstId(trigger) && firstId !== trigger.id;
    return { ...rest, enabled: before.enabled === true, ...(isRenamed && { firstId }) };
  });
}

function remembersFirstId({ kind }: JsonObject): boolean {
  return 'firstId' in triggerSpecOf(kind as TriggerKind).schema.shape;
}
