import { type JsonObject, readPath } from '@bridle/flow';
import type { Unit } from '../conclusion.ts';
import { type Entrance, keylessEntrances } from './entrances.ts';
import type { Evidence, Rule, Verdict } from './rule.ts';
import { addBudget, isEndpoint } from './spend.ts';

/** A budget for each run does not bound how many runs there are. */
export function isBoundedOverTime(budget: JsonObject, unit: Unit): boolean {
  return ['day', 'month'].some((period) => readPath(budget, [period, unit]) !== undefined);
}

function openSpending(entrance: Entrance, evidence: Evidence): Verdict[] {
  const { spenders, budget } = evidence;
  const units = (['credits', 'tokens'] as const).filter(
    (unit) => spenders[unit].size > 0 && !isBoundedOverTime(budget, unit),
  );
  if (units.length === 0) return [];
  return [
    {
      category: 'UNBOUNDED_SPEND',
      severity: entrance.guard === 'signature' ? 'low' : 'medium',
      explanation: `${entrance.who} can spend ${units.join(' and ')} with no key, as fast as that ${entrance.kind}’s rate allows. Set a daily or monthly budget on the start node.`,
      facts: [entrance.kind, entrance.id, units],
      fix: addBudget('day', units, evidence),
    },
  ];
}

function openWriting(entrance: Entrance, { trace, writers }: Evidence): Verdict[] {
  const writer = trace.nodes.find(({ id }) => writers.has(id));
  if (!writer) return [];
  return [
    {
      category: 'EXCESSIVE_AGENCY',
      severity: entrance.guard === 'nothing' ? 'medium' : 'low',
      explanation: `${entrance.who} can have "${writer.id}" write, with nobody asked. ${entrance.advice ? `${entrance.advice}, or have` : 'Have'} a person approve.`,
      facts: [entrance.kind, entrance.id],
    },
  ];
}

/** A visitor may read what was fetched for the customer that their token names. */
function openReading(entrance: Entrance, { trace }: Evidence): Verdict[] {
  const told = trace.output.private;
  const source = entrance.hasCustomer ? told?.unscoped : told?.source;
  if (!source || !entrance.outputAdvice) return [];
  return [
    {
      category: 'DATA_EXFILTRATION',
      severity: 'medium',
      explanation: `${entrance.who} is answered with private data from ${source.name}. ${entrance.outputAdvice}`,
      facts: [entrance.kind, entrance.id, told?.sources],
    },
  ];
}

/** What the triggers that need no key let a stranger spend, write and read. */
export const keyless: Rule = (node, evidence) => {
  if (!isEndpoint(node, evidence)) return [];
  const entrances = keylessEntrances(node.config.triggers);
  const open = entrances.filter(({ guard }) => guard !== 'signature');
  const weakest = open.find(({ guard }) => guard === 'nothing') ?? open[0] ?? entrances[0];
  return [
    ...(weakest ? openSpending(weakest, evidence) : []),
    ...open.flatMap((entrance) => [...openWriting(entrance, evidence), ...openReading(entrance, evidence)]),
  ];
};
