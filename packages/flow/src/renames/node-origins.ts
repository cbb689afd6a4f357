import type { FlowNode } from '../flow-file.ts';
import { isJsonObject, type Json } from '../json/json.ts';
import { readPath } from '../json/paths.ts';
import { specOf } from '../nodes/registry.ts';
import type { Reference } from '../templates/expressions.ts';
import type { Graph } from '../validate/graph.ts';
import { type Origin, originAt, unknownOrigin } from './origin.ts';
import { renameInTemplate } from './template-renamer.ts';

/** Traces what a flow's templates read back to the node that made it, through the Sets and loops that hand it on. */
export class NodeOrigins {
  readonly #graph: Graph;
  readonly #traced = new Map<string, Origin>();

  constructor(graph: Graph) {
    this.#graph = graph;
  }

  /** What a name stands for in the templates of `reader`, or else after its own node. */
  of(name: string, reader?: string): Origin {
    const node = name === 'input' ? this.#graph.entry : this.#graph.nodes.get(name);
    if (!node) return unknownOrigin;
    const isInside = reader !== undefined && [reader, ...this.#graph.ancestorsOf(reader)].includes(node.id);
    return this.#inNode(node, [], isInside);
  }

  #inNode(node: FlowNode, path: Reference, isInside: boolean): Origin {
    if (node.kind === 'repeat' && path[0] === 'previous') return this.#inNode(node, ['result'], isInside);
    const reference = [node.id, ...path];
    const described = specOf(node.kind)?.describes?.(node.config, path, isInside);
    return described && 'template' in described
      ? originAt(this.#inTemplate(described.template, node.id, reference), described.path)
      : { reference, at: (key) => this.#inNode(node, [...path, key], isInside) };
  }

  #inTemplate(template: Json | undefined, reader: string, reference: Reference): Origin {
    if (typeof template === 'string') return this.#inText(template, reader);
    const partAt = (key: Reference[number]): Json | undefined =>
      isJsonObject(template) ? readPath(template, [String(key)]) : undefined;
    return { reference, at: (key) => this.#inTemplate(partAt(key), reader, [...reference, key]) };
  }

  #inText(text: string, reader: string): Origin {
    const key = `${reader} ${text}`;
    if (!this.#traced.has(key)) {
      // Set first, so that a draft's cycle ends the search.
      this.#traced.set(key, unknownOrigin);
      this.#traced.set(key, renameInTemplate(text, { names: [] }, (name) => this.of(name, reader)).origin);
    }
    return this.#traced.get(key) as Origin;
  }
}
