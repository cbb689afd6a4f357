import type { FlowEdge, FlowFile, FlowNode } from '../flow-file.ts';
import { portOf } from '../nodes/ports.ts';
import { portsOf, specOf } from '../nodes/registry.ts';

/** A flow's nodes and edges, indexed. It tolerates every fault, since it is used to find them. */
export class Graph {
  readonly nodes: ReadonlyMap<string, FlowNode>;
  /** The node whose value is the caller's input. */
  readonly entry: FlowNode | undefined;
  readonly #into: Map<string, FlowEdge[]>;
  readonly #outOf: Map<string, FlowEdge[]>;
  readonly #children: Map<string | undefined, FlowNode[]>;
  readonly #attaching: Set<FlowEdge>;
  readonly #attached: Set<string>;
  readonly #upstream = new Map<string, ReadonlySet<string>>();
  #ancestry: Map<string, { own: bigint; upTo: bigint }> | undefined;

  constructor({ nodes, edges }: Pick<FlowFile, 'nodes' | 'edges'>) {
    this.nodes = new Map(nodes.map((node) => [node.id, node]));
    this.entry = nodes.find(({ kind }) => specOf(kind)?.isEntry);
    const connected = edges.filter(({ from, to }) => this.nodes.has(from) && this.nodes.has(to));
    this.#into = Map.groupBy(connected, (edge) => edge.to);
    this.#outOf = Map.groupBy(connected, (edge) => edge.from);
    this.#children = Map.groupBy(nodes, (node) => node.parent);
    this.#attaching = new Set(
      nodes.flatMap((node) => {
        const attaching = portsOf(node).filter((port) => port.attaches);
        return this.edgesOutOf(node.id).filter((edge) => attaching.some((port) => port.id === portOf(edge)));
      }),
    );
    this.#attached = new Set([...this.#attaching].map((edge) => edge.to));
  }

  edgesInto(id: string): readonly FlowEdge[] {
    return this.#into.get(id) ?? [];
  }

  edgesOutOf(id: string): readonly FlowEdge[] {
    return this.#outOf.get(id) ?? [];
  }

  /** Whether the edge lends its source something to call. */
  attaches(edge: FlowEdge): boolean {
    return this.#attaching.has(edge);
  }

  /** Whether another node calls this one, so that it is not a step of its own. */
  isAttached(id: string): boolean {
    return this.#attached.has(id);
  }

  /** The nodes that an agent may call. */
  calleesOf(id: string): FlowNode[] {
    return this.edgesOutOf(id).flatMap((edge) => (this.attaches(edge) && this.nodes.get(edge.to)) || []);
  }

  /** The ids of the agents that may call a node. */
  callersOf(id: string): string[] {
    return this.edgesInto(id).flatMap((edge) => (this.attaches(edge) ? edge.from : []));
  }

  /** Every node that a path of edges joins to this one, going up or down. */
  reach(id: string, direction: 'from' | 'to'): Set<string> {
    const found = new Set<string>();
    const visit = (current: string): void => {
      const edges = direction === 'from' ? this.edgesInto(current) : this.edgesOutOf(current);
      for (const edge of edges) found.add(edge[direction]);
    };
    visit(id);
    for (const next of found) visit(next);
    return found;
  }

  childrenOf(id: string): readonly FlowNode[] {
    return this.#children.get(id) ?? [];
  }

  /** The containers around a node, the nearest first. */
  ancestorsOf(id: string): string[] {
    const ancestors = new Set([this.nodes.get(id)?.parent]);
    for (const parent of ancestors) if (parent !== undefined) ancestors.add(this.nodes.get(parent)?.parent);
    return [...ancestors].filter((parent) => parent !== undefined);
  }

  /** The step at the top of the flow that a node runs in: itself, its outermost container, or the agent that calls it. */
  outermostStepOf(id: string): string {
    const trail = new Set([id]);
    for (const each of trail) {
      const around = this.nodes.get(each)?.parent ?? this.callersOf(each)[0];
      if (around !== undefined) trail.add(around);
    }
    return [...trail].at(-1) ?? id;
  }

  /**
   * The nodes that have settled whenever this one runs, those before its containers included. An attached node has
   * those that all its callers share.
   */
  upstreamOf(id: string): ReadonlySet<string> {
    if (!this.#upstream.has(id)) {
      // Set first, so that a cycle ends the search.
      this.#upstream.set(id, new Set());
      this.#upstream.set(id, this.#findUpstream(id));
    }
    return this.#upstream.get(id) as ReadonlySet<string>;
  }

  #findUpstream(id: string): ReadonlySet<string> {
    if (this.isAttached(id)) {
      return this.edgesInto(id)
        .map((edge) => this.upstreamOf(edge.from))
        .reduce((shared, upstream) => shared.intersection(upstream));
    }
    const parent = this.nodes.get(id)?.parent;
    return parent === undefined ? this.reach(id, 'from') : this.reach(id, 'from').union(this.upstreamOf(parent));
  }

  /** Whether `id` may read `other`. */
  isUpstream(other: string, id: string): boolean {
    return (!this.isAttached(id) && this.#leadsTo(other, id)) || this.upstreamOf(id).has(other);
  }

  /** A bit for each node answers this for all, where a search for each would take the square of their number. */
  #leadsTo(other: string, id: string): boolean {
    if (!this.#ancestry) {
      this.#ancestry = new Map();
      for (const [index, next] of this.inOrder().entries()) {
        let upTo = 0n;
        for (const { from } of this.edgesInto(next)) upTo |= this.#ancestry.get(from)?.upTo ?? 0n;
        const own = 1n << BigInt(index);
        this.#ancestry.set(next, { own, upTo: upTo | own });
      }
    }
    return other !== id && Boolean((this.#ancestry.get(other)?.own ?? 0n) & (this.#ancestry.get(id)?.upTo ?? 0n));
  }

  /** Each node after those that lead to it. A node on or after a cycle is left out. */
  inOrder(): string[] {
    const waiting = new Map([...this.nodes.keys()].map((id) => [id, this.edgesInto(id).length]));
    const ready = [...this.nodes.keys()].filter((id) => waiting.get(id) === 0);
    for (const id of ready) {
      for (const { to } of this.edgesOutOf(id)) {
        const left = (waiting.get(to) ?? 0) - 1;
        waiting.set(to, left);
        if (left === 0) ready.push(to);
      }
    }
    return ready;
  }

  /** The ids along one cycle, with the first repeated at the end. */
  findCycle(): string[] | undefined {
    const waiting = new Set(this.nodes.keys()).difference(new Set(this.inOrder()));
    // Every node left has a parent that is left too, so walking up must come round.
    const trail = new Set<string>();
    let [id] = waiting.keys();
    while (id !== undefined && !trail.has(id)) {
      trail.add(id);
      id = this.edgesInto(id).find((edge) => waiting.has(edge.from))?.from;
    }
    return id === undefined ? undefined : [id, ...[...trail].slice([...trail].indexOf(id)).reverse()];
  }
}
