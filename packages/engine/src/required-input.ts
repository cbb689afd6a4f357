import { BridleError, formatPath, type Json, mainPort, type NodePlan, readPath } from '@bridle/flow';
import { checkValue, copyForDefaults } from '@bridle/flow/schema';
import type { CompiledFlow, CompiledNode } from './compile.ts';

/** A field of the input without which a node is sure to fail the run. */
export interface RequiredField {
  node: string;
  path: string[];
}

/** Liquid's own fields of lists and texts. */
const computed = ['size', 'first', 'last'];

/** The input that is read, with no default, by nodes which every successful run passes through. */
export function requiredFields(entry: CompiledNode, plans: ReadonlyMap<string, NodePlan>): RequiredField[] {
  const certain = new Set([entry]);
  for (const node of certain) {
    if (!node.catchesErrors) for (const { port, to } of node.exits) if (port === mainPort.id) certain.add(to);
  }
  return [...certain]
    .filter((node) => !node.catchesErrors)
    .flatMap(({ id }) =>
      (plans.get(id)?.requires ?? []).flatMap(([root, ...rest]) => {
        const end = rest.findIndex((part, index) => typeof part !== 'string' || (index > 0 && computed.includes(part)));
        const path = rest.slice(0, end === -1 ? undefined : end) as string[];
        return root === 'input' && !computed.includes(path[0] ?? '') ? [{ node: id, path }] : [];
      }),
    );
}

/** Refuses input that would fail a later node, before any earlier one has had an effect or a cost. */
function checkRequired(fields: readonly RequiredField[], input: Json): void {
  for (const { node, path } of fields) {
    if (readPath(input, path) !== undefined) continue;
    throw new BridleError('invalid_input', `${formatPath(['input', ...path])} is required: "${node}" reads it.`);
  }
}

/** The input with its schema's defaults. It throws unless that fits the schema and has what the steps need. */
export function checkInput({ entrance, requiredInput }: CompiledFlow, given: Json): Json {
  const input = copyForDefaults(entrance.input, given);
  const fault = entrance.input && checkValue(entrance.input, input, 'input');
  if (fault) throw new BridleError('invalid_input', fault);
  checkRequired(requiredInput, input);
  return input;
}

export function fitsInput(flow: CompiledFlow, input: Json): boolean {
  try {
    checkInput(flow, input);
    return true;
  } catch {
    return false;
  }
}
