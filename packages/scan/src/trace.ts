import type { FlowNode, Graph, ToolBinding, Validation, VariableValues } from '@bridle/flow';
import { approvedPort, asText, limits, VARIABLES } from '@bridle/flow';
import { carrierOf, type Walk } from './carriers.ts';
import type { Conclusion } from './conclusion.ts';
import type { Read } from './evaluate.ts';
import { inOrder } from './in-order.ts';
import { type ToolUse, toolUseOf } from './tool-use.ts';
import {
  either,
  kindOf,
  mixed,
  objectOf,
  partOf,
  type Trail,
  through,
  trailFrom,
  trusted,
  type Value,
} from './value.ts';
import { knownValue } from './variables.ts';

/** What comes of calling another flow with this input, in the caller's terms. */
export type CallFlow = (node: FlowNode, input: Value, caller: Trace) => Conclusion;

/** Follows untrusted and private data through one flow. What each kind of node does with it is in `carriers`. */
export class Trace implements Walk {
  readonly graph: Graph;
  /** The flow's input, before its schema is applied. */
  readonly given: Value;
  /** What is read under each name. For a node that an agent calls: what it gives whoever the caller is. */
  readonly values = new Map<string, Value>();
  /** What the nodes inside each container read under its id. */
  readonly passes = new Map<string, Value>();
  /** What each `repeat` hands from one pass to the next. */
  readonly carried = new Map<string, Value>();
  /** All that each agent's model has read. */
  readonly contexts = new Map<string, Value>();
  readonly tools = new Map<string, ToolUse>();
  readonly #callFlow: CallFlow;
  readonly #order: Map<string | undefined, FlowNode[]>;
  readonly #plans: Validation['plans'];
  readonly #turns = new Map<string, number>();
  /** The turn of the approval node that must have said yes for a node to run. */
  readonly #approvedAt = new Map<string, number>();
  readonly #visited = new Set<string>();

  constructor(
    { graph, plans }: Pick<Validation, 'graph' | 'plans'>,
    given: Value | undefined,
    callFlow: CallFlow,
    variables: VariableValues = {},
  ) {
    this.graph = graph;
    this.#callFlow = callFlow;
    this.#plans = plans;
    this.#order = inOrder(graph);
    if (!graph.nodes.has(VARIABLES)) this.values.set(VARIABLES, knownValue(variables));
    for (const node of graph.nodes.values()) {
      const plan = node.kind === 'tool' && plans.get(node.id)?.plan;
      if (plan) this.tools.set(node.id, toolUseOf(node, plan as ToolBinding, this.readerFor(node.id)));
    }
    const start = this.nodes.find(({ kind }) => kind === 'start')?.id ?? 'start';
    this.given = given ?? { untrusted: this.source(start, 'the caller’s input') };
    this.values.set('request', { untrusted: this.source(start, 'the caller’s request') });
    const customerId = { untrusted: this.source(start, 'the customer that the caller names'), isNarrow: true };
    this.values.set('customer', objectOf([['id', customerId]], trusted));

    // What a pass carries is known only after it, and each level of nesting can delay that by a walk.
    const state = (): string => [...this.carried.values()].map(kindOf).join();
    for (let walks = 0, before: string | undefined; before !== state() && walks <= limits.containerDepth; walks++) {
      before = state();
      this.#visited.clear();
      this.walk(undefined);
    }
    for (const { id, kind } of this.nodes) {
      if (kind === 'agent' && graph.isAttached(id)) {
        this.contexts.set(id, through(mixed([this.askedBy(id), this.contexts.get(id) ?? trusted]), id));
      }
    }
  }

  callFlow(node: FlowNode, input: Value): Conclusion {
    return this.#callFlow(node, input, this);
  }

  /** The nodes that can run. A caller comes before what it calls. */
  get nodes(): FlowNode[] {
    return [...this.#order.values()].flat();
  }

  /** What the flow answers with. */
  get output(): Value {
    const exits = this.nodes.filter(({ kind }) => kind === 'respond');
    return either(exits.map(({ id }) => this.values.get(id) ?? trusted));
  }

  /** Visits the steps inside a container, or those at the top. */
  walk(container: string | undefined): void {
    for (const node of this.#order.get(container) ?? [])
      if (!this.graph.isAttached(node.id)) this.#visitWithCallees(node);
  }

  /** What an agent may call comes before it. Agents may nest deeper than the call stack. */
  #visitWithCallees(step: FlowNode): void {
    const stack = [step];
    const opened = new Set<string>();
    for (let node = stack.pop(); node; node = stack.pop()) {
      if (this.#visited.has(node.id)) continue;
      if (opened.has(node.id)) this.#visit(node);
      else stack.push(node, ...this.graph.calleesOf(node.id).reverse());
      opened.add(node.id);
    }
  }

  #visit(node: FlowNode): void {
    const { id, kind } = node;
    this.#visited.add(id);
    if (!this.#turns.has(id)) this.#turns.set(id, this.#turns.size + 1);
    this.#approvedAt.set(id, this.#approvalBefore(node));
    this.values.set(id, carrierOf(kind)(node, this.readerFor(id), this));
  }

  readerFor(reader: string): Read {
    const around = [reader, ...this.graph.ancestorsOf(reader)];
    return ([name, ...path]) => {
      const root = asText(name);
      const whole = (around.includes(root) ? this.passes.get(root) : undefined) ?? this.values.get(root) ?? trusted;
      const part = partOf(whole, path);
      // A visible field is the workspace's own text, and private to the run's customer.
      if (root === 'customer' && this.#plans.get(reader)?.exposes.includes(String(path[0])))
        return { ...part, private: this.source(reader, `customer.${path[0]}`) };
      return this.graph.nodes.has(root) ? through(part, root) : part;
    };
  }

  source(node: string, name: string): Trail {
    return trailFrom({ node, name }, this.#turns.get(node) ?? 0);
  }

  /** What the models that may call a node have read. */
  askedBy(id: string): Value {
    return mixed(this.graph.callersOf(id).map((caller) => this.contexts.get(caller) ?? trusted));
  }

  /** Whether a step runs only once a person has said yes, and this data was there by then. */
  isApproved(id: string, data?: Trail): boolean {
    return !this.graph.isAttached(id) && (this.#approvedAt.get(id) ?? 0) > (data?.newest ?? 0);
  }

  #approvalBefore({ id, parent }: FlowNode): number {
    const edges = this.graph.edgesInto(id);
    if (edges.length === 0) return this.#approvedAt.get(parent ?? '') ?? 0;
    const turns = edges.map(({ from, port }) => {
      const isYes = port === approvedPort.id && this.graph.nodes.get(from)?.kind === 'approval';
      return (isYes ? this.#turns : this.#approvedAt).get(from) ?? 0;
    });
    return Math.min(...turns);
  }
}
