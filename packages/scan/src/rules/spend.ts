import { type FlowNode, isJsonObject, type JsonObject, readPath, writePath } from '@bridle/flow';
import type { Unit } from '../conclusion.ts';
import { evaluate } from '../evaluate.ts';
import type { Fix } from '../finding.ts';
import { keylessEntrances } from './entrances.ts';
import type { Evidence, Rule } from './rule.ts';

const offered = { run: { credits: 1000, tokens: 1_000_000 }, day: { credits: 10_000, tokens: 5_000_000 } };
/** A loop of no more passes is bounded well enough. */
const FEW_PASSES = 100;

function unbudgeted(units: Unit[], id: string, { spenders, budget }: Evidence): Unit[] {
  const isCapped = (unit: Unit): boolean => Object.values(budget).some((cap) => readPath(cap, [unit]) !== undefined);
  return units.filter((unit) => spenders[unit].has(id) && !isCapped(unit));
}

export function addBudget(period: 'run' | 'day', units: Unit[], { trace }: Evidence): Fix | undefined {
  const start = trace.nodes.find(({ kind }) => kind === 'start');
  const amounts = units.map((unit) => `${offered[period][unit].toLocaleString('en')} ${unit}`).join(' and ');
  const change = (config: JsonObject): JsonObject =>
    units.reduce((changed, unit) => writePath(changed, ['budget', period, unit], offered[period][unit]), config);
  return start && { label: `Set a budget of ${amounts} a ${period}`, node: start.id, change };
}

const loop: Rule = ({ id, kind, config }, evidence) => {
  const units = unbudgeted(['credits', 'tokens'], id, evidence);
  if (units.length === 0) return [];
  const items = evaluate(config.items, evidence.trace.readerFor(id));
  const most = kind === 'repeat' ? Number(config.max ?? FEW_PASSES) : items.mostItems;
  const isFew = most !== undefined && most <= FEW_PASSES;
  if (kind === 'each' && (isFew || !items.untrusted)) return [];
  const passes = items.untrusted
    ? `as many passes as ${items.untrusted.source.name} has items`
    : `up to ${most} passes`;
  return [
    {
      category: 'UNBOUNDED_SPEND',
      severity: isFew ? 'low' : 'medium',
      trail: items.untrusted,
      explanation: `"${id}" spends ${units.join(' and ')} in ${passes}, and the flow has no budget for them. Set one on the start node.`,
      facts: units,
      fix: addBudget('run', units, evidence),
    },
  ];
};

/** Whether it stands for the flow's own endpoint, and not for a call from another flow. */
export function isEndpoint({ kind }: FlowNode, { trace }: Evidence): boolean {
  return (
    kind === 'start' && trace.given.untrusted?.source.isArgument === undefined && trace.given.untrusted !== undefined
  );
}

/** UNBOUNDED_SPEND: a loop, or an endpoint that runs a model, with no budget. */
export const spend: Rule = (node, evidence) => {
  if (node.kind === 'each' || node.kind === 'repeat') return loop(node, evidence);
  const hasBudget = Object.values(evidence.budget).some((cap) => isJsonObject(cap) && Object.keys(cap).length > 0);
  if (!isEndpoint(node, evidence) || hasBudget || evidence.spenders.tokens.size === 0) return [];
  // The rule for keyless entrances says more.
  if (keylessEntrances(node.config.triggers).length > 0) return [];
  return [
    {
      category: 'UNBOUNDED_SPEND',
      severity: 'low',
      explanation:
        'Whoever holds a key to this endpoint can spend model tokens without end. Set a budget on the start node.',
      facts: null,
      fix: addBudget('day', ['tokens'], evidence),
    },
  ];
};
