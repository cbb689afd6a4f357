import {
  answerText,
  type FlowFile,
  type FlowNode,
  mainPort,
  type NodePlan,
  type PlanOf,
  portOf,
  statedAnswer,
  toolsPort,
} from '@bridle/flow';

/** Which of a flow's agents answer its caller. */
export interface Dialogue {
  /** The agents whose last text, if the run succeeds, is its `answerText` word for word. Nothing after them can fail. */
  readonly answeringAgents: ReadonlySet<string>;
  /** The keys of their model steps that can call no tool, where that text is also the `statedAnswer`. */
  readonly answeringSteps: ReadonlySet<string>;
}

/** The node whose `text` a respond node hands on as the answer, untouched and with a status of success. */
function quotedBy({ config: { value = null, status = 200 } }: FlowNode): string | undefined {
  const [, id, field] = /^\{\{\s*([\w-]+)(\.text)?\s*\}\}$/.exec(answerText(value) ?? '') ?? [];
  return (field || typeof value === 'string') && Number(status) < 400 ? id : undefined;
}

/** Reads a valid flow's dialogue from its shape. */
export function dialogueOf({ nodes, edges }: FlowFile, plans: ReadonlyMap<string, NodePlan>): Dialogue {
  const agents = new Set(nodes.filter(({ kind, parent }) => kind === 'agent' && !parent).map(({ id }) => id));
  const into = Map.groupBy(edges, ({ to }) => to);
  const outOf = Map.groupBy(edges, ({ from }) => from);
  const answeringAgents = new Set<string>();
  const answeringSteps = new Set<string>();
  for (const respond of nodes.filter(({ kind }) => kind === 'respond')) {
    const agent = quotedBy(respond) ?? '';
    // Whatever stands between the two, such as an approval, may hold the text back.
    const isDirect = into.get(respond.id)?.every((edge) => edge.from === agent && portOf(edge) === mainPort.id);
    if (!agents.has(agent) || !isDirect || outOf.has(respond.id)) continue;
    const { plan, policy } = plans.get(agent) as NodePlan;
    const { output, maxSteps } = plan as PlanOf<'agent'>;
    const exits = outOf.get(agent) ?? [];
    const tools = exits.filter((edge) => portOf(edge) === toolsPort.id).length;
    // A retry, a correction or an error port would put another text in its place, and a further step could fail.
    if (policy.retry || output || exits.length > tools + 1) continue;
    answeringAgents.add(agent);
    // Until a step that may call tools is over, its text may be a remark on the way to a call.
    if (statedAnswer(respond.config.value ?? null) !== undefined)
      answeringSteps.add(`${agent}/${tools > 0 ? maxSteps : 1}`);
  }
  return { answeringAgents, answeringSteps };
}
