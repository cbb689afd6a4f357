import { asText, type FlowFile, isJsonObject, type JsonObject, typedTriggers } from '@bridle/flow';
import { withConfigs } from './rewrite.ts';

const nameOf = ({ kind, id }: JsonObject): string => `${asText(kind)} ${asText(id)}`;

/** Whether each of a flow's triggers is switched on, by its kind and id: `schedule nightly`. */
export function switchesOf(flow: FlowFile | undefined): Map<string, boolean> {
  return new Map((flow ? typedTriggers(flow) : []).map((trigger) => [nameOf(trigger), trigger.enabled === true]));
}

/** A switch is the account's and not the file's. Without `switches` a flow has none, which reads as all off. */
export function withSwitches(flow: FlowFile, switches?: ReadonlyMap<string, boolean>): FlowFile {
  return withConfigs(flow, ({ kind, config }) => {
    if (kind !== 'start' || !Array.isArray(config.triggers)) return undefined;
    const triggers = config.triggers.map((trigger) => {
      if (!isJsonObject(trigger)) return trigger;
      const { enabled: _, ...rest } = trigger;
      return switches ? { ...rest, enabled: switches.get(nameOf(trigger)) ?? false } : rest;
    });
    return { ...config, triggers };
  });
}
