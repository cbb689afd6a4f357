import {
  asText,
  compileTemplate,
  defaultFill,
  type Fill,
  type FlowNode,
  isJsonObject,
  isReviewed,
  type Json,
  type JsonObject,
  mapValues,
  type ParameterClass,
  type ReviewedTool,
  specIn,
  specOf,
  TemplateSyntaxError,
  type ToolBinding,
  type ToolCatalog,
  type ToolSpec,
  type ToolVersion,
  writePath,
} from '@bridle/flow';
import { classOrder } from '../../ui/class-chip.tsx';
import type { Checked } from '../flow/draft/draft-context.tsx';

/** The tool that a node calls, if it calls one. */
export function toolOf(node: FlowNode, tools: ToolCatalog): ToolSpec | undefined {
  return specOf(node.kind)?.isCallable ? specIn(node.config, tools) : undefined;
}

/** The latest version of the workspace's own tool that a node calls, whichever version it is bound to. */
export function latestOf(node: FlowNode, tools: ToolCatalog): ToolVersion | undefined {
  return specOf(node.kind)?.isCallable ? tools(asText(node.config.tool))?.custom : undefined;
}

/** What was reviewed of a tool, if it is an API or MCP tool. */
export function reviewedToolOf(tool: ToolSpec | undefined): ReviewedTool | undefined {
  const definition = tool?.custom?.definition;
  return isReviewed(definition) ? definition : undefined;
}

/** What a tool's node was parsed into. Absent while its config is malformed. */
export function bindingOf(node: FlowNode, { plans, tools }: Pick<Checked, 'plans' | 'tools'>): ToolBinding | undefined {
  return toolOf(node, tools) && (plans.get(node.id)?.plan as ToolBinding | undefined);
}

/** The parameters that the author set. */
export function fixedOf(config: JsonObject): JsonObject {
  return isJsonObject(config.with) ? config.with : {};
}

/** The parameters that a model fills, when the tool is an agent's. */
export function fillOf(config: JsonObject, tool: ToolSpec): Fill {
  if (!isJsonObject(config.fill)) return defaultFill(tool, fixedOf(config));
  return mapValues(config.fill, (schema) => (isJsonObject(schema) ? schema : {}));
}

/** The class of a value that the author set, by the most protected thing that it reads. */
export function classOf(value: Json): ParameterClass {
  try {
    const roots = compileTemplate(value, [])
      .references()
      .map(({ reference }) => reference[0]);
    if (roots.includes('secrets')) return 'secret';
    if (roots.includes('customer')) return 'customer';
  } catch (error) {
    if (!(error instanceof TemplateSyntaxError)) throw error;
  }
  return 'fixed';
}

/** How many of a tool's parameters are of each class. Each key of an object counts as one. */
export function countClasses(config: JsonObject, tool: ToolSpec, isAttached: boolean): [ParameterClass, number][] {
  const reviewed = reviewedToolOf(tool)?.parameters.map((parameter) => parameter.class) ?? [];
  const classes = Object.values(fixedOf(config))
    .flatMap((value) => (isJsonObject(value) ? Object.values(value) : [value]))
    .map(classOf)
    .concat(reviewed);
  const filled = isAttached ? Object.keys(fillOf(config, tool)).length : 0;
  return classOrder
    .map((kind): [ParameterClass, number] => [
      kind,
      kind === 'ai' ? filled : classes.filter((other) => other === kind).length,
    ])
    .filter(([, count]) => count > 0);
}

/** Whether a call may wait for a person. What a model fills is taken at its worst. */
export function mayAsk(config: JsonObject, { spec, approval, effect, openPaths }: ToolBinding): boolean {
  if (spec.custom?.drift?.loosened) return true;
  const values = openPaths.reduce((known, path) => writePath(known, path, '?'), fixedOf(config));
  return approval === 'always' || (approval === 'writes' && (effect ?? spec.effect?.(values)) === 'write');
}
