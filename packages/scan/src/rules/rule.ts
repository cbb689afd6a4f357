import type { FlowNode, Json, JsonObject } from '@bridle/flow';
import type { Unit } from '../conclusion.ts';
import type { Finding, Fix } from '../finding.ts';
import type { Trace } from '../trace.ts';
import type { Trail } from '../value.ts';

/** What a rule says of one node. */
export interface Verdict extends Pick<Finding, 'category' | 'severity' | 'explanation' | 'fix'> {
  /** How the data came to the node. */
  trail?: Trail;
  /** All else that it rests on. When this changes, an acceptance ends. */
  facts: unknown;
}

/** What a rule may know. The two sets hold what a node does itself, and through all that it calls or contains. */
export interface Evidence {
  trace: Trace;
  writers: ReadonlySet<string>;
  spenders: Record<Unit, ReadonlySet<string>>;
  /** The budget of the flow that is scanned, which also binds those that it calls. */
  budget: JsonObject;
}

export type Rule = (node: FlowNode, evidence: Evidence) => Verdict[];

/** A fix that sets one field of a node's config. */
export function setting(label: string, node: string, field: string, value: Json): Fix {
  return { label, node, change: (config) => ({ ...config, [field]: value }) };
}

export function allowOnly(node: string, entries: string[]): Fix {
  return setting(entries.length > 0 ? `Allow only ${entries.join(', ')}` : 'Allow no host', node, 'allow', entries);
}

/** The settings that decide what a tool node can do. */
export function powersOf({ id, config }: FlowNode, trace: Trace): unknown {
  const { tool, with: fixed = {}, fill, allow, effect, connection } = config;
  const binding = trace.tools.get(id)?.binding;
  return [
    connection ? [tool, connection] : tool,
    fixed,
    fill,
    allow,
    effect,
    binding?.approval,
    binding?.spec.custom?.definition,
  ];
}
