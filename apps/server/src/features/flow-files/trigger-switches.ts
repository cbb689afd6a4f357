import { asText, type FlowFile, isJsonObject, type JsonObject, typedTriggers } from '@bridle/flow';
import { withConfigs } from './rewrite.ts';

const nameOf = ({ kind, id }: JsonObject): string => `${asText(kind)} ${asText(id)}`;

/** Whether each of a flow's triggers is switched on, by its kind and id: `schedule nightly`. */
export function switchesOf(flow: FlowFile | undefined): Map<string, boolean> {
  return new Map((flow ? typedTriggers(flow) : []).map((trigger) => [nameOf(trigger), trigger.enabled === true]));
}

/** A file can switch a trigger off, and only the account can have it on. Without `switches` a flow has none. */
export function withSwitches(flow: FlowFile, switches?: ReadonlyMap<string, boolean>): FlowFile {
  return withConfigs(flow, ({ kind, config }) => {
    if (kind !== 'start' || !Array.isArray(config.triggers)) return undefined;
    const triggers = config.triggers.map((trigger) => {
      if (!isJsonObject(trigger)) return trigger;
      const { enabled = true, ...rest } = trigger;
      if (!switches) return rest;
      const wasOn = switches.get(nameOf(trigger)) ?? switches.get(nameOf({ ...trigger, id: trigger.firstId ?? null }));
      // What is no boolean stays, for validation to name.
      return { ...rest, enabled: enabled === true ? (wasOn ?? false) : enabled };
    });
    return { ...config, triggers };
  });
}
