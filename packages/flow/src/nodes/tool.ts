import { asText, isJsonObject } from '../json/json.ts';
import { bindTool } from '../tools/binding.ts';
import { defineNode } from './node-spec.ts';
import { errorPort, mainPort } from './ports.ts';
import { toolConfig } from './tool-config.ts';

export const tool = defineNode({
  title: 'Tool',
  description: 'Calls a tool: as a step, or when the agent that it is wired to asks.',
  icon: 'wrench',
  isCallable: true,
  config: toolConfig,
  initial: {},
  ports: () => [mainPort, errorPort],
  face(config, tools) {
    const spec = tools(asText(config.tool));
    if (!spec) return { summary: asText(config.tool) };
    return { title: spec.title, icon: spec.icon, summary: spec.summary(isJsonObject(config.with) ? config.with : {}) };
  },
  fields: (config, tools) => tools(asText(config.tool))?.resultFields,
  plan(config, check) {
    const spec = check.tools(config.tool, config.version);
    if (spec) return bindTool(spec, config, check);
    check.error('unknown_tool', ['tool'], `There is no tool "${config.tool}". The Tools page lists those that exist.`);
    return undefined;
  },
});
