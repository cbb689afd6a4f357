import {
  catalogOf,
  type FlowProblem,
  flowBundle,
  parseForeignJson,
  type Surroundings,
  validateFlow,
} from '@bridle/flow';
import { type Finding, scanFlow } from '@bridle/flow/scan';
import { unbundle } from './bundles/bundled-dependencies.ts';
import { parseRequest } from './http/parse-request.ts';

/** Scans a flow file or an export, with no server. `errors` are the places that could not be judged in full. */
export function scanFile(text: string, name: string): { findings: Finding[]; errors: FlowProblem[] } {
  const { flow, dependencies } = unbundle(parseRequest(flowBundle, parseForeignJson(text, name), name));
  const catalog = catalogOf(dependencies.tools);
  const flows = new Map(Object.entries(dependencies.flows));
  // A file holds one version of each tool.
  const surroundings: Surroundings = { tools: (tool) => catalog(tool), flows: (slug) => flows.get(slug) };
  const validation = validateFlow(flow, surroundings);
  return {
    findings: scanFlow(validation, surroundings),
    errors: validation.problems.filter(({ severity }) => severity === 'error'),
  };
}
