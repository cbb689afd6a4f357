import type { FlowNode } from '../flow-file.ts';
import type { Path } from '../json/paths.ts';
import type { NodeChecker, StepPolicy, ValidationContext } from '../nodes/node-spec.ts';
import { nodeSpecs, specOf } from '../nodes/registry.ts';
import { withLabelledErrors } from '../nodes/setting-label.ts';
import type { Read, Reference } from '../templates/expressions.ts';
import { type Template, TemplateSyntaxError } from '../templates/template.ts';
import { VARIABLES } from '../variables/variables.ts';
import type { Graph } from './graph.ts';
import { impossibleField } from './known-fields.ts';
import { describeIssue, type FlowProblem, type ReadFault } from './problem.ts';
import { referenceFault } from './references.ts';

/** A valid node, parsed for its behaviour. */
export interface NodePlan {
  policy: StepPolicy;
  plan: unknown;
  /** All that its templates read. */
  reads: Reference[];
  /** What they cannot do without. */
  requires: Reference[];
  /** The customer's fields that they read where the gate does not guard them. */
  exposes: string[];
}

/** Stands in for a template that did not parse, so that the node's other problems are found too. */
function unusable(error: TemplateSyntaxError): Template<never> {
  return {
    references: () => [],
    itemFields: () => [],
    faults: () => [],
    fill: () => {
      throw error;
    },
  };
}

function checkerFor(
  node: FlowNode,
  graph: Graph,
  context: ValidationContext,
  problems: FlowProblem[],
  { reads, requires, exposes }: Pick<NodePlan, 'reads' | 'requires' | 'exposes'>,
): NodeChecker {
  const report = (path: Path, fault: ReadFault | undefined, stillRuns = false): void => {
    if (fault) problems.push({ ...fault, node: node.id, path: [...path], ...(stillRuns && { stillRuns }) });
  };
  const read = ({ reference, kind }: Read, path: Path, mayRead: readonly string[]): void => {
    reads.push(reference);
    if (reference[0] === 'customer' && !mayRead.includes('customer')) exposes.push(String(reference[1]));
    const fault = referenceFault(reference, mayRead, graph, check);
    if (fault) report(path, fault, kind === 'indirect');
    else report(path, impossibleField(reference, node.id, graph), true);
  };
  const check: NodeChecker = {
    ...context,
    nodeId: node.id,
    attached: graph.isAttached(node.id),
    nested: node.parent !== undefined,
    hasVariables: !graph.nodes.has(VARIABLES),
    inside: [
      node.id,
      ...graph
        .childrenOf(node.id)
        .filter(({ id, kind }) => !graph.isAttached(id) && !specOf(kind)?.isInert)
        .map(({ id }) => id),
    ],
    error: (code, path, detail, stillRuns) => report(path, { severity: 'error', code, detail }, stillRuns),
    warn: (code, path, detail) => report(path, { severity: 'warning', code, detail }),
    reads: (reference, path) => read({ reference, kind: 'direct' }, path, ['secrets', 'customer']),
    schema(schema, path) {
      const fault = schema && context.checkSchema?.(schema);
      if (fault) check.error('invalid_schema', path, fault);
    },
    template(compile, mayRead = []) {
      try {
        const template = compile();
        for (const { path, isRequired, isExposed, ...found } of template.references()) {
          read(found, path, isExposed ? [] : mayRead);
          if (isRequired) requires.push(found.reference);
        }
        for (const { path, reference } of template.itemFields())
          report(path, impossibleField(reference, node.id, graph), true);
        for (const { path, detail } of template.faults())
          report(path, { severity: 'error', code: 'invalid_template', detail }, true);
        return withLabelledErrors(node.kind, template);
      } catch (error) {
        if (!(error instanceof TemplateSyntaxError)) throw error;
        check.error('invalid_template', error.path, error.message);
        return unusable(error);
      }
    },
  };
  return check;
}

/** Checks one node by its kind's spec, adding to `problems`. */
export function planNode(
  node: FlowNode,
  graph: Graph,
  context: ValidationContext,
  problems: FlowProblem[],
): NodePlan | undefined {
  const read = { reads: [], requires: [], exposes: [] };
  const check = checkerFor(node, graph, context, problems, read);
  const spec = specOf(node.kind);
  if (!spec) {
    check.error('unknown_kind', [], `There is no kind "${node.kind}". There are ${Object.keys(nodeSpecs).join(', ')}.`);
    return undefined;
  }
  const config = spec.config.safeParse(node.config, { reportInput: true });
  if (config.success) return { policy: config.data, plan: spec.plan(config.data, check), ...read };
  for (const issue of config.error.issues) check.error('invalid_config', issue.path as Path, describeIssue(issue));
  return undefined;
}
