import type { FlowFile, FlowProblem, Graph } from '@bridle/flow';
import { valueAt } from './config-paths.ts';
import type { TypedText } from './typed-text.ts';

/** These need what only the server's validation has: a JSON Schema validator, parsers of cron and code, the other flows. */
const serverCodes = new Set([
  'invalid_schema',
  'invalid_parameter',
  'invalid_schedule',
  'unknown_alerted_flow',
  'invalid_code',
  'doubtful_code',
]);

const identity = ({ code, node, path }: FlowProblem): string => JSON.stringify([code, node, path]);

/** The browser's problems, with the server's and any unfinished text for as long as their setting stays the same. */
export function mergeProblems(
  { graph, problems }: { graph: Graph; problems: FlowProblem[] },
  saved: { flow: FlowFile; problems: FlowProblem[] },
  typed: TypedText[],
): FlowProblem[] {
  const known = new Set(problems.map(identity));
  const savedConfigs = new Map(saved.flow.nodes.map(({ id, config }) => [id, config]));
  const isStill = (
    { node = '', path = [] }: Pick<TypedText, 'path'> & { node?: string },
    json: string | undefined,
  ): boolean => graph.nodes.has(node) && JSON.stringify(valueAt(graph.nodes.get(node)?.config, path)) === json;

  const fromServer = saved.problems.filter((problem) => {
    const { code, node = '', path = [] } = problem;
    if (!serverCodes.has(code) || known.has(identity(problem))) return false;
    return isStill({ node, path }, JSON.stringify(valueAt(savedConfigs.get(node), path)));
  });
  const unfinished = typed.flatMap(({ node, path, fault, standsFor }): FlowProblem[] =>
    fault && isStill({ node, path }, standsFor)
      ? [{ severity: 'error', code: 'invalid_json', node, path: [...path], detail: fault }]
      : [],
  );
  return [...unfinished, ...problems, ...fromServer].sort((a, b) => a.severity.localeCompare(b.severity));
}

/** Whether any of these stops the flow from running. */
export function hasErrors(problems: readonly Pick<FlowProblem, 'severity'>[]): boolean {
  return problems.some(({ severity }) => severity === 'error');
}
