import {
  assertNoErrors,
  errorPort,
  type FlowFile,
  type NodeKind,
  portOf,
  type Reference,
  type StepPolicy,
  specOf,
  type ToolCatalog,
  type ToolDefinition,
  validateFlow,
} from '@bridle/flow';
import { checkSchema, checkValue } from '@bridle/flow/schema';
import type { Entrance, NodeBehaviour } from './nodes/node-behaviour.ts';
import { nodeBehaviours } from './nodes/registry.ts';
import { type RequiredField, requiredFields } from './required-input.ts';

export interface CompiledNode {
  readonly id: string;
  /** Its place in the flow's `steps`. */
  readonly index: number;
  readonly behaviour: NodeBehaviour<unknown>;
  readonly plan: unknown;
  readonly policy: StepPolicy;
  readonly isEntry: boolean;
  readonly incomingEdges: number;
  readonly exits: { port: string; to: CompiledNode }[];
  /** Whether its error port is wired. */
  readonly catchesErrors: boolean;
  /** The nodes that it may call, by id, and what a model is told of them. */
  readonly callable: Map<string, CompiledNode>;
  readonly definitions: ToolDefinition[];
}

/** A flow with all its templates parsed, ready for any number of runs. */
export interface CompiledFlow {
  /** The nodes that are steps of their own. */
  readonly steps: readonly CompiledNode[];
  readonly secrets: readonly string[];
  readonly readsLastSuccess: boolean;
  readonly readsCustomerId: boolean;
  readonly requiredInput: readonly RequiredField[];
  readonly entrance: Entrance;
}

/** A tool's new signature may not fit a flow that follows it. Only its calls then fail, and their runs say why. */
const leftToTheGate = new Set(['unknown_parameter', 'missing_parameter', 'invalid_parameter', 'hidden_field']);

function fieldsRead(reads: readonly Reference[], root: string): (string | number | null | undefined)[] {
  return [...new Set(reads.filter(([first]) => first === root).map(([, field]) => field))];
}

/** Throws `invalid_flow` for a flow with errors. */
export function compileFlow(flow: FlowFile, tools: ToolCatalog): CompiledFlow {
  const { problems, graph, plans } = validateFlow(flow, { tools, checkSchema, checkValue });
  assertNoErrors(problems.filter(({ code }) => !leftToTheGate.has(code)));

  const nodes = new Map<string, CompiledNode>();
  const steps: CompiledNode[] = [];
  for (const [id, { plan, policy }] of plans) {
    const kind = graph.nodes.get(id)?.kind as NodeKind;
    const node: CompiledNode = {
      id,
      index: steps.length,
      behaviour: nodeBehaviours[kind] as NodeBehaviour<unknown>,
      plan,
      policy,
      isEntry: specOf(kind)?.isEntry === true,
      incomingEdges: graph.edgesInto(id).length,
      exits: [],
      catchesErrors: graph.edgesOutOf(id).some((edge) => edge.port === errorPort.id),
      callable: new Map(),
      definitions: [],
    };
    nodes.set(id, node);
    if (!graph.isAttached(id)) steps.push(node);
  }
  for (const edge of flow.edges) {
    const from = nodes.get(edge.from) as CompiledNode;
    const to = nodes.get(edge.to) as CompiledNode;
    const definition = graph.attaches(edge) && to.behaviour.definition?.(to.plan);
    if (definition) {
      from.callable.set(to.id, to);
      from.definitions.push(definition);
    } else from.exits.push({ port: portOf(edge), to });
  }

  const reads = [...plans.values()].flatMap((plan) => plan.reads);
  const entry = steps.find((node) => node.isEntry) as CompiledNode;
  return {
    steps,
    secrets: fieldsRead(reads, 'secrets').map(String),
    readsLastSuccess: fieldsRead(reads, 'run').some((field) => field !== 'id' && field !== 'scheduledAt'),
    readsCustomerId: fieldsRead(reads, 'customer').includes('id'),
    requiredInput: requiredFields(entry, plans),
    entrance: entry.behaviour.entrance?.(entry.plan) as Entrance,
  };
}
