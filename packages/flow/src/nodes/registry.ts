import type { FlowNode } from '../flow-file.ts';
import type { ToolCatalog } from '../tools/tool-spec.ts';
import { agent } from './agent.ts';
import { approval } from './approval.ts';
import { branch } from './branch.ts';
import { code } from './code.ts';
import { each } from './each.ts';
import { list } from './list.ts';
import type { NodeFace, NodeSpec } from './node-spec.ts';
import { note } from './note.ts';
import type { Port } from './ports.ts';
import { repeat } from './repeat.ts';
import { respond } from './respond.ts';
import { set } from './set.ts';
import { start } from './start.ts';
import { subFlow } from './sub-flow.ts';
import { tool } from './tool.ts';

/** The registry of node kinds, in the palette's order. */
export const nodeSpecs = {
  start,
  agent,
  set,
  list,
  code,
  branch,
  each,
  repeat,
  flow: subFlow,
  approval,
  respond,
  note,
  tool,
};

export type NodeKind = keyof typeof nodeSpecs;

/** What a kind's spec parses a node into, for its behaviour. */
export type PlanOf<Kind extends NodeKind> = NonNullable<ReturnType<(typeof nodeSpecs)[Kind]['plan']>>;

const byKind = new Map<string, NodeSpec>(Object.entries(nodeSpecs));

export function specOf(kind: string): NodeSpec | undefined {
  return byKind.get(kind);
}

export function portsOf(node: FlowNode): Port[] {
  return specOf(node.kind)?.ports(node.config) ?? [];
}

export function faceOf(node: FlowNode, tools: ToolCatalog): NodeFace {
  const spec = specOf(node.kind);
  return {
    title: spec?.title ?? node.kind,
    icon: spec?.icon ?? 'wrench',
    summary: '',
    ...spec?.face(node.config, tools),
  };
}
