import type { Webhook, WebsiteTrigger } from '@bridle/flow';
import { readPath, switchedOn } from '@bridle/flow';
import type { Evidence, Rule, Verdict } from './rule.ts';
import { addBudget, isEndpoint } from './spend.ts';

type Entrance = Webhook | WebsiteTrigger;

const SIGN = 'Choose its sender’s signature scheme, if it has one';

function isSigned(entrance: Entrance): boolean {
  return entrance.kind === 'webhook' && entrance.signature !== 'none';
}

function whoEnters(entrance: Entrance): string {
  const { kind, id } = entrance;
  if (kind === 'website') return 'Any visitor of the website';
  return `Whoever ${isSigned(entrance) ? 'can cause events at the sender' : 'learns the URL'} of the webhook "${id}"`;
}

/** A budget for each run does not bound how many runs there are. */
function openSpending(entrance: Entrance, evidence: Evidence): Verdict[] {
  const { spenders, budget } = evidence;
  const units = (['credits', 'tokens'] as const).filter(
    (unit) =>
      spenders[unit].size > 0 && ['day', 'month'].every((period) => readPath(budget, [period, unit]) === undefined),
  );
  if (units.length === 0) return [];
  return [
    {
      category: 'UNBOUNDED_SPEND',
      severity: isSigned(entrance) ? 'low' : 'medium',
      explanation: `${whoEnters(entrance)} can spend ${units.join(' and ')} with no key, as fast as that ${entrance.kind}’s rate allows. Set a daily or monthly budget on the start node.`,
      facts: [entrance.kind, entrance.id, units],
      fix: addBudget('day', units, evidence),
    },
  ];
}

function openWriting(entrance: Entrance, { trace, writers }: Evidence): Verdict[] {
  const writer = trace.nodes.find(({ id }) => writers.has(id));
  if (!writer) return [];
  const isPublic = entrance.kind === 'website';
  return [
    {
      category: 'EXCESSIVE_AGENCY',
      severity: isPublic ? 'medium' : 'low',
      explanation: `${whoEnters(entrance)} can have "${writer.id}" write, with nobody asked. ${isPublic ? 'Have' : `${SIGN}, or have`} a person approve.`,
      facts: [entrance.kind, entrance.id],
    },
  ];
}

/** A visitor may read what was fetched for the customer that their token names. */
function openReading(entrance: Entrance, { trace }: Evidence): Verdict[] {
  const told = trace.output.private;
  const isPublic = entrance.kind === 'website';
  const source = isPublic ? told?.unscoped : entrance.wait && told?.source;
  if (!source) return [];
  const remedy = isPublic
    ? 'Have that call read a value of the customer, or let only what is public reach the answer.'
    : `${SIGN}, or have it answer 202.`;
  return [
    {
      category: 'DATA_EXFILTRATION',
      severity: 'medium',
      explanation: `${whoEnters(entrance)} is answered with private data from ${source.name}. ${remedy}`,
      facts: [entrance.kind, entrance.id, told?.sources],
    },
  ];
}

/** What a webhook or a website, which need no key, let a stranger spend, write and read. */
export const keyless: Rule = (node, evidence) => {
  if (!isEndpoint(node, evidence)) return [];
  const entrances = switchedOn(node.config.triggers).filter((trigger) => trigger.kind !== 'schedule');
  const open = entrances.filter((entrance) => !isSigned(entrance));
  const weakest = open.find(({ kind }) => kind === 'website') ?? open[0] ?? entrances[0];
  return [
    ...(weakest ? openSpending(weakest, evidence) : []),
    ...open.flatMap((entrance) => [...openWriting(entrance, evidence), ...openReading(entrance, evidence)]),
  ];
};
