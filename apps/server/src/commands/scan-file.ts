import { catalogOf, type FlowBundle, type FlowProblem, type ValidationContext, validateFlow } from '@bridle/flow';
import { type Finding, scanFlow } from '@bridle/scan';
import { unbundle } from '../features/flow-files/bundled-dependencies.ts';

/** Scans a flow file or an export, with no server. `errors` are the places that could not be judged in full. */
export function scanBundle(bundle: FlowBundle): { findings: Finding[]; errors: FlowProblem[] } {
  const { flow, dependencies } = unbundle(bundle);
  const catalog = catalogOf(dependencies.tools);
  const flows = new Map(Object.entries(dependencies.flows));
  // A file holds one version of each tool.
  const context: ValidationContext = { tools: (tool) => catalog(tool), flows: (slug) => flows.get(slug) };
  const validation = validateFlow(flow, context);
  return {
    findings: scanFlow(validation, context),
    errors: validation.problems.filter(({ severity }) => severity === 'error'),
  };
}
