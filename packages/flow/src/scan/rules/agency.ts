import { openDestination } from '../destination.ts';
import type { Severity } from '../finding.ts';
import { withinSchema } from '../within-schema.ts';
import { powersOf, type Rule, setting } from './rule.ts';

/** EXCESSIVE_AGENCY: a model can write with nobody asked. */
export const agency: Rule = (node, { trace, writers }) => {
  const { id, kind, config } = node;
  if (kind === 'agent' || !writers.has(id) || !trace.graph.isAttached(id)) return [];
  const asked = trace.askedBy(id);
  const trail = asked.untrusted;
  const model = trail ? `A model that has read ${trail.source.name}` : 'A model';
  const shared = { category: 'EXCESSIVE_AGENCY', trail } as const;
  const use = trace.tools.get(id);
  if (!use) {
    const explanation = `${model} can call "${id}", a flow that writes with nobody asked. Have that flow ask for approval.`;
    return [{ ...shared, severity: trail ? 'medium' : 'low', explanation, facts: [config.flow, config.input] }];
  }
  const filled = withinSchema(asked, use.binding.definition?.parameters);
  const isAnywhere = openDestination(use, filled, trace.readerFor(id))?.isWithinDomain === false;
  const severity: Severity = isAnywhere ? 'high' : filled.untrusted ? 'medium' : 'low';
  return [
    {
      ...shared,
      severity,
      explanation: `${model} can write through "${id}"${isAnywhere ? ', to any destination,' : ''} with nobody asked. Have a person approve its writes.`,
      facts: powersOf(node, trace),
      fix: setting('Ask a person before it writes', id, 'approval', 'writes'),
    },
  ];
};
