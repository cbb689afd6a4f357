import type { FlowNode } from '../flow-file.ts';
import type { NodeChecker } from '../nodes/node-spec.ts';
import { errorPort } from '../nodes/ports.ts';
import { specOf } from '../nodes/registry.ts';
import { isProtected, type Reference } from '../templates/expressions.ts';
import { formatReference } from '../templates/fill-errors.ts';
import { hintForName } from '../templates/habits.ts';
import { missingVariable, VARIABLES } from '../variables/variables.ts';
import type { Graph } from './graph.ts';
import { unknownField } from './known-fields.ts';
import { globalNames } from './names.ts';
import type { ReadFault } from './problem.ts';

function error(code: string, detail: string): ReadFault {
  return { severity: 'error', code, detail };
}

function protectedFault(
  [root, name]: Reference,
  mayRead: readonly string[],
  check: NodeChecker,
): ReadFault | undefined {
  const isGuarded = mayRead.includes(String(root));
  if (root === 'secrets' && !isGuarded)
    return error('protected_reference', 'Only the parameters of an HTTP tool or one of your own may read secrets.');
  if (typeof name !== 'string') return error('protected_reference', `Name one value, as in ${root}.NAME.`);
  if (!isGuarded && check.visibleFields?.includes(name) === false) {
    const detail = `customer.${name} is hidden, so only a {{ }} in the parameters of an HTTP tool, a mail or a tool of your own may read it. To read it here, mark it as visible under Customers.`;
    return error('protected_reference', detail);
  }
  if (root === 'secrets' && check.secrets?.includes(name) === false) {
    const detail = `There is no secret "${name}". Add it in Settings → Secrets.`;
    return { severity: 'warning', code: 'unknown_secret', detail };
  }
  return undefined;
}

function variableFault([, name]: Reference, { variables }: NodeChecker): ReadFault | undefined {
  if (typeof name !== 'string') return error('unknown_reference', 'Name one variable, as in vars.NAME.');
  return variables && !Object.hasOwn(variables, name) ? error('unknown_variable', missingVariable(name)) : undefined;
}

function fieldFault([root, field]: Reference, fields: readonly string[] | undefined): ReadFault | undefined {
  if (!fields || typeof field !== 'string' || fields.includes(field)) return undefined;
  return unknownField([root ?? null], field, fields);
}

function whyUnreadable({ id, parent }: FlowNode, graph: Graph, reader: string): string {
  if (graph.isAttached(id)) return "is an agent's tool: read the agent's calls";
  const isOutside = parent !== undefined && !graph.ancestorsOf(reader).includes(parent);
  return isOutside ? `is inside "${parent}", which hands on only its result` : 'does not come before this node';
}

/** Why a node's template cannot read this. */
export function referenceFault(
  reference: Reference,
  mayRead: readonly string[],
  graph: Graph,
  check: NodeChecker,
): ReadFault | undefined {
  const [root] = reference;
  if (typeof root !== 'string') return error('unknown_reference', 'Name what is read, as in input.message.');
  if (isProtected(reference)) return protectedFault(reference, mayRead, check);
  if (root === VARIABLES && check.hasVariables) return variableFault(reference, check);
  if (globalNames.has(root)) return fieldFault(reference, globalNames.get(root));

  const node = graph.nodes.get(root);
  if (!node) {
    const remedy = hintForName(root) ?? `For the caller's data, write input.${root}`;
    return error('unknown_reference', `There is no node "${root}". ${remedy}.`);
  }
  const spec = specOf(node.kind);
  const isAround = root === check.nodeId ? mayRead.includes(root) : graph.ancestorsOf(check.nodeId).includes(root);
  if (isAround && spec?.passFields) return fieldFault(reference, spec.passFields);
  if (!mayRead.includes(root) && !graph.isUpstream(root, check.nodeId)) {
    return error('not_upstream', `"${root}" ${whyUnreadable(node, graph, check.nodeId)}.`);
  }
  // Only a node that left by its error port has this field, which is what a template may be testing.
  if (reference[1] === errorPort.id) return undefined;
  if (spec?.passFields && node.config.result === undefined && reference[1] !== 'size') {
    const detail = `"${root}" has no result, so it gives a null for each pass. Set its result.`;
    return { severity: 'warning', code: 'no_result', detail };
  }
  if (spec?.hides?.(node.config, check.tools, reference.slice(1))) {
    const path = formatReference(reference);
    return error(
      'hidden_field',
      `${path} is not shown by its tool. Switch it on in the tool's review, and publish that.`,
    );
  }
  return fieldFault(reference, spec?.fields?.(node.config, check.tools));
}
