import {
  assertRunnable,
  asText,
  errorPort,
  type FlowFile,
  type FlowNode,
  mapValues,
  portOf,
  portsOf,
  type RequiredField,
  readPath,
  requiredFields,
  type StepPolicy,
  specOf,
  type ToolBinding,
  type ToolCatalog,
  type ToolDefinition,
  validateFlow,
} from '@bridle/flow';
import { checkValue } from '@bridle/flow/schema';
import { type Listeners, listenersOf } from '@bridle/scan/listeners';
import { type FlowReads, type VaultUses, vaultUsesOf } from '@bridle/tools';
import { type Dialogue, dialogueOf } from './dialogue.ts';
import type { Entrance, NodeBehaviour } from './nodes/node-behaviour.ts';
import { nodeBehaviours } from './nodes/registry.ts';

export interface CompiledNode {
  readonly id: string;
  readonly kind: string;
  /** Its place among the steps of its flow or its container. */
  index: number;
  readonly behaviour: NodeBehaviour<unknown>;
  readonly plan: unknown;
  readonly policy: StepPolicy;
  readonly isEntry: boolean;
  /** Whether it runs with no edge taken: the flow's start, or the first nodes of a container's body. */
  readonly startsWalk: boolean;
  /** Whether an agent calls it, so that it is no step of its own. */
  readonly isCalled: boolean;
  readonly incomingEdges: number;
  readonly exits: { port: string; to: CompiledNode }[];
  /** Whether its error port is wired. */
  readonly catchesErrors: boolean;
  /** The steps inside it, if it is a container. */
  readonly body: CompiledNode[];
  /** The nodes that it may call, by id, and what a model is told of them. */
  readonly callable: Map<string, CompiledNode>;
  readonly definitions: ToolDefinition[];
}

/** A flow with all its templates parsed, ready for any number of runs. */
export interface CompiledFlow extends FlowReads {
  readonly name: string;
  readonly description: string | undefined;
  /** The nodes outside any container that are steps of their own. */
  readonly steps: readonly CompiledNode[];
  readonly requiredInput: readonly RequiredField[];
  readonly entrance: Entrance;
  readonly dialogue: Dialogue;
}

/** A flow with every flow that it may come to call, and what they all read. */
export interface Program extends CompiledFlow {
  readonly subFlows: ReadonlyMap<string, CompiledFlow>;
  /** The agents that are told of a caller's earlier messages. Worked out on first use. */
  readonly listeners: () => Listeners;
  readonly uses: VaultUses;
  readonly readsLastSuccess: boolean;
}

/** A tool's new signature may not fit a flow that follows it. Only its calls then fail, and their runs say why. */
const leftToTheGate = new Set(['unknown_parameter', 'missing_parameter', 'invalid_parameter', 'hidden_field']);

/** A pinned node answers with its pin, and leaves by the port that this names. */
function behaviourOf(node: FlowNode): NodeBehaviour<unknown> {
  const behaviour = nodeBehaviours[node.kind as keyof typeof nodeBehaviours] as NodeBehaviour<unknown>;
  const { pinned: value } = node;
  if (value === undefined) return behaviour;
  const port = portsOf(node).find(({ id }) => id === asText(readPath(value, ['port'])))?.id;
  return { definition: behaviour.definition, evaluate: () => ({ value, port, pinned: true }) };
}

function compileFlow(flow: FlowFile, tools: ToolCatalog, flows: ReadonlyMap<string, FlowFile>): CompiledFlow {
  // Its schemas were checked before it was frozen, and each is compiled on first use.
  const { problems, graph, plans } = validateFlow(flow, {
    tools,
    flows: (slug) => flows.get(slug),
    checkValue,
  });
  assertRunnable(problems.filter(({ code }) => !leftToTheGate.has(code)));

  const nodes = new Map<string, CompiledNode>();
  for (const [id, { plan, policy }] of plans) {
    const node = graph.nodes.get(id) as FlowNode;
    const { isEntry = false, isInert } = specOf(node.kind) ?? {};
    const incomingEdges = graph.edgesInto(id).length;
    if (isInert) continue;
    nodes.set(id, {
      id,
      kind: node.kind,
      index: 0,
      behaviour: behaviourOf(node),
      plan,
      policy,
      isEntry,
      startsWalk: isEntry || (node.parent !== undefined && incomingEdges === 0),
      isCalled: graph.isAttached(id),
      incomingEdges,
      exits: [],
      catchesErrors: graph.edgesOutOf(id).some((edge) => edge.port === errorPort.id),
      body: [],
      callable: new Map(),
      definitions: [],
    });
  }
  const steps: CompiledNode[] = [];
  for (const node of nodes.values()) {
    const siblings = nodes.get(graph.nodes.get(node.id)?.parent ?? '')?.body ?? steps;
    if (!node.isCalled) node.index = siblings.push(node) - 1;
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

  const entry = steps.find((node) => node.isEntry) as CompiledNode;
  const hasPins = flow.nodes.some(({ pinned }) => pinned !== undefined);
  return {
    name: flow.name,
    description: flow.description,
    steps,
    requiredInput: hasPins ? [] : requiredFields(entry.id, graph, plans),
    entrance: entry.behaviour.entrance?.(entry.plan) as Entrance,
    dialogue: dialogueOf(flow, plans),
    reads: [...plans.values()].flatMap((plan) => plan.reads),
    exposes: [...plans.values()].flatMap((plan) => plan.exposes),
    bindings: [...nodes.values()].flatMap(({ kind, plan }) => (kind === 'tool' && plan ? [plan as ToolBinding] : [])),
  };
}

/** `called` holds, by slug, every flow that this one or those may call. Throws `invalid_flow` if any has errors. */
export function compileProgram(flow: FlowFile, tools: ToolCatalog, called: Record<string, FlowFile>): Program {
  const files = new Map(Object.entries(called));
  const root = compileFlow(flow, tools, files);
  const subFlows = new Map(Object.entries(mapValues(called, (file) => compileFlow(file, tools, files))));
  const all = [root, ...subFlows.values()];
  let listeners: Listeners | undefined;
  return {
    ...root,
    subFlows,
    listeners: () => (listeners ??= listenersOf(flow, (slug) => files.get(slug))),
    uses: vaultUsesOf(all),
    readsLastSuccess: all.some(({ reads }) =>
      reads.some(([first, field]) => first === 'run' && field !== 'id' && field !== 'scheduledAt'),
    ),
  };
}
