import { catalogOf, type FlowBundle, type FlowProblem, type Surroundings, validateFlow } from '@bridle/flow';
import { type Finding, scanFlow } from '@bridle/flow/scan';
import { unbundle } from './bundles/bundled-dependencies.ts';

/** Scans a flow file or an export, with no server. `errors` are the places that could not be judged in full. */
export function scanBundle(bundle: FlowBundle): { findings: Finding[]; errors: FlowProblem[] } {
  const { flow, dependencies } = unbundle(bundle);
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
