import type { Json, JsonSchema } from '../json/json.ts';
import { formatPath, readPath } from '../json/paths.ts';
import type { ValidationContext } from '../nodes/node-spec.ts';
import { errorPort, mainPort, portOf } from '../nodes/ports.ts';
import type { Graph } from './graph.ts';
import type { NodePlan } from './plan-node.ts';
import { countingFields } from './schema-fields.ts';

/** A field of the input without which a node is sure to fail the run. */
export interface RequiredField {
  node: string;
  path: string[];
}

/** Liquid's own fields of lists and texts. */
const computed = [...countingFields, 'first', 'last'];

/** The input that is read, with no default, by nodes which every successful run passes through. */
export function requiredFields(entry: string, graph: Graph, plans: ReadonlyMap<string, NodePlan>): RequiredField[] {
  const catchesErrors = (id: string): boolean => graph.edgesOutOf(id).some(({ port }) => port === errorPort.id);
  const certain = new Set([entry]);
  for (const id of certain) {
    if (catchesErrors(id)) continue;
    for (const edge of graph.edgesOutOf(id)) if (portOf(edge) === mainPort.id) certain.add(edge.to);
  }
  return [...certain]
    .filter((id) => !catchesErrors(id))
    .flatMap((id) =>
      (plans.get(id)?.requires ?? []).flatMap(([root, ...rest]) => {
        const end = rest.findIndex((part, index) => typeof part !== 'string' || (index > 0 && computed.includes(part)));
        const path = rest.slice(0, end === -1 ? undefined : end) as string[];
        return root === 'input' && !computed.includes(path[0] ?? '') ? [{ node: id, path }] : [];
      }),
    );
}

/** Says why a flow refuses an input, into which it writes the schema's defaults. */
export function inputFault(
  input: Json,
  schema: JsonSchema | undefined,
  required: readonly RequiredField[],
  checkValue: ValidationContext['checkValue'],
): string | undefined {
  const fault = schema && checkValue?.(schema, input, 'input');
  if (fault) return fault;
  for (const { node, path } of required) {
    if (readPath(input, path) === undefined)
      return `${formatPath(['input', ...path])} is required: "${node}" reads it.`;
  }
  return undefined;
}
