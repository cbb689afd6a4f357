import { readPath } from '../../json/paths.ts';
import { webhooksIn } from '../../triggers/webhook.ts';
import type { Evidence, Rule, Verdict } from './rule.ts';
import { addBudget, isEndpoint } from './spend.ts';

const SIGN = 'Choose its sender’s signature scheme, if it has one';

/** A budget for each run does not bound how many runs there are. */
function openSpending(id: string, isSigned: boolean, evidence: Evidence): Verdict[] {
  const { spenders, budget } = evidence;
  const units = (['credits', 'tokens'] as const).filter(
    (unit) =>
      spenders[unit].size > 0 && ['day', 'month'].every((period) => readPath(budget, [period, unit]) === undefined),
  );
  if (units.length === 0) return [];
  const who = isSigned ? `Whoever can cause events at the sender of "${id}"` : `Whoever learns the URL of "${id}"`;
  return [
    {
      category: 'UNBOUNDED_SPEND',
      severity: isSigned ? 'low' : 'medium',
      explanation: `${who} can spend ${units.join(' and ')} with no key, as fast as that webhook’s rate allows. Set a daily or monthly budget on the start node.`,
      facts: ['webhook', id, units],
      fix: addBudget('day', units, evidence),
    },
  ];
}

/** What a webhook, which needs no key, lets a stranger spend, write and read. */
export const keyless: Rule = (node, evidence) => {
  if (!isEndpoint(node, evidence)) return [];
  const { trace, writers } = evidence;
  const webhooks = webhooksIn(node.config.triggers).filter(({ enabled }) => enabled);
  const unsigned = webhooks.filter(({ signature }) => signature === 'none');
  const weakest = unsigned[0] ?? webhooks[0];
  const verdicts = weakest ? openSpending(weakest.id, unsigned.length === 0, evidence) : [];
  const writer = trace.nodes.find(({ id }) => writers.has(id));
  const told = trace.output.private;
  for (const { id, wait } of unsigned) {
    if (writer) {
      const explanation = `Whoever learns the URL of the webhook "${id}" can have "${writer.id}" write, with nobody asked. ${SIGN}, or have a person approve.`;
      verdicts.push({ category: 'EXCESSIVE_AGENCY', severity: 'low', explanation, facts: ['webhook', id] });
    }
    if (wait && told) {
      const explanation = `The webhook "${id}" answers whoever learns its URL with private data from ${told.source.name}. ${SIGN}, or have it answer 202.`;
      verdicts.push({
        category: 'DATA_EXFILTRATION',
        severity: 'medium',
        explanation,
        facts: ['webhook', id, told.sources],
      });
    }
  }
  return verdicts;
};
