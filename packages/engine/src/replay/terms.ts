import {
  approvedPort,
  type CallTerms,
  formatPath,
  type Json,
  type JsonObject,
  stringsIn,
  type ToolBinding,
} from '@bridle/flow';
import { effectOf, needsApproval } from '@bridle/tools';
import type { CompiledFlow, CompiledNode, Program } from '../program.ts';

/** A tool node, wherever in a flow or its sub-flows it stands. */
export interface PlacedTool {
  binding: ToolBinding;
  /** Whether every path to it leaves an approval node by "approved". */
  isBehindApproval: boolean;
}

type Places = Map<string, { node: CompiledNode; isBehindApproval: boolean }>;

const placesByFlow = new WeakMap<CompiledFlow, Places>();

function reachedFrom(
  { steps }: CompiledFlow,
  follows: (from: CompiledNode, port: string) => boolean,
): Set<CompiledNode> {
  const reached = new Set(steps.filter(({ startsWalk }) => startsWalk));
  for (const node of reached) {
    const next = node.exits.filter(({ port }) => follows(node, port)).map(({ to }) => to);
    for (const other of [...next, ...node.body.filter(({ startsWalk }) => startsWalk), ...node.callable.values()])
      reached.add(other);
  }
  return reached;
}

function placesIn(flow: CompiledFlow): Places {
  const unasked = reachedFrom(flow, ({ kind }, port) => kind !== 'approval' || port !== approvedPort.id);
  const all = [...reachedFrom(flow, () => true)];
  return new Map(all.map((node) => [node.id, { node, isBehindApproval: !unasked.has(node) }]));
}

/** The tool node that a step names, such as `lookup/fetch`. Undefined for a node of another kind. */
export function toolAt(program: Program, path: string): PlacedTool | undefined {
  let flow: CompiledFlow | undefined = program;
  let node: CompiledNode | undefined;
  let isBehindApproval = false;
  for (const id of path.split('/')) {
    const place: ReturnType<Places['get']> = flow && placesByFlow.getOrInsertComputed(flow, placesIn).get(id);
    node = place?.node;
    isBehindApproval ||= place?.isBehindApproval === true;
    flow = node?.kind === 'flow' ? program.subFlows.get((node.plan as { slug: string }).slug) : undefined;
  }
  return node?.kind === 'tool' ? { binding: node.plan as ToolBinding, isBehindApproval } : undefined;
}

/** The templates whose results the record masks, by place. A marker names a value, but not what filters made of it. */
function maskedTemplates(fixed: Json): Record<string, string> {
  const places = [...stringsIn(fixed)].flatMap(([path, text]) => {
    const isCredential = path[0] === 'headers' && /authorization$|^cookie$/i.test(String(path[1]));
    const masked = text
      .match(/\{\{.*?\}\}/gs)
      ?.filter((output) => isCredential || /\b(secrets|customer)\b/.test(output));
    return masked?.length ? [[formatPath(path), masked.join(' ')]] : [];
  });
  return Object.fromEntries(places);
}

/** All that decides how a call is made, besides its tool and its arguments. */
export function termsOf({ binding, isBehindApproval }: PlacedTool, shown: JsonObject): CallTerms {
  const effect = effectOf(binding, shown);
  const masked = maskedTemplates(binding.config.with);
  return {
    effect,
    asks: needsApproval(binding, effect) || undefined,
    behindApproval: isBehindApproval || undefined,
    idempotent: binding.idempotent || undefined,
    masked: Object.keys(masked).length > 0 ? masked : undefined,
    allow: binding.config.allow?.toSorted(),
  };
}

const withoutSpaces = (template = ''): string => template.replace(/("[^"]*"|'[^']*')|\s+/g, '$1');

/** How a call's terms differ from the recorded ones, as the end of a sentence about its node. */
export function changedTerm(recorded: CallTerms, now: CallTerms): string | undefined {
  if (recorded.effect !== now.effect) return `is a ${now.effect}, and the recorded call was a ${recorded.effect}`;
  if (recorded.asks !== now.asks)
    return now.asks ? 'needs approval, and the recorded call did not' : 'needs no approval, and the recorded call did';
  if (recorded.behindApproval && !now.behindApproval)
    return 'can be reached with no approval, and the recorded call came after one';
  if (recorded.idempotent !== now.idempotent)
    return `sends ${now.idempotent ? 'an' : 'no'} Idempotency-Key, unlike the recorded call`;
  // Only the recorded places count, so that a typed credential may become a secret.
  const [place = '', template] =
    Object.entries(recorded.masked ?? {}).find(([at, was]) => withoutSpaces(was) !== withoutSpaces(now.masked?.[at])) ??
    [];
  return (
    template && `sends ${now.masked?.[place] ?? 'another value'} as ${place}, and the recorded call sent ${template}`
  );
}
