/** What every workload is called with. */
export const input = { message: 'hello', n: 0 };

/** A node of a Node-RED flow. `wires` lists, for each output, the ids of the nodes that it leads to. */
export interface NodeRedNode {
  id: string;
  type: string;
  wires: string[][];
  [setting: string]: unknown;
}

/** The same job, written for each product. Both are given the URL of the stand-in model and API. */
export interface Workload {
  /** The one correct answer to `input`. */
  answer: unknown;
  /** The custom tools that Bridle's flow uses, by name. */
  tools?: Record<string, object>;
  /** The nodes and edges of a flow file. */
  bridle(standInUrl: string): { nodes: object[]; edges: object[] };
  /** The request enters at the first node, and is answered by a wire to `reply`. */
  nodeRed(standInUrl: string): NodeRedNode[];
}

/** A Node-RED function node, which is faster than its JSONata nodes. */
export function functionNode(id: string, func: string, wires: string[][]): NodeRedNode {
  return { id, type: 'function', func, outputs: wires.length, wires };
}
