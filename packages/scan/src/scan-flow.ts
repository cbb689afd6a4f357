import { isJsonObject, type Validation, type ValidationContext } from '@bridle/flow';
import { flowCaller } from './called-flows.ts';
import { conclude } from './conclude.ts';
import { type Finding, severities } from './finding.ts';
import { type CallFlow, Trace } from './trace.ts';

/** Finds where a validated flow can do harm, the worst first. It executes and fetches nothing, and tolerates errors. */
export function scanFlow(validation: Pick<Validation, 'graph' | 'plans'>, context: ValidationContext): Finding[] {
  const stated = validation.graph.entry?.config.budget;
  const budget = isJsonObject(stated) ? stated : {};
  const callFlow: CallFlow = flowCaller(context, (called, input) =>
    conclude(new Trace(called, input, callFlow, context.variables), budget),
  );
  return conclude(new Trace(validation, undefined, callFlow, context.variables), budget)
    .harms.map(({ category, severity, nodes, explanation, fingerprint, fix, inFlow }) => ({
      category,
      severity,
      nodes,
      explanation: inFlow ? `In the flow "${inFlow}": ${explanation}` : explanation,
      fingerprint,
      ...(fix && { fix }),
    }))
    .sort((a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity));
}
