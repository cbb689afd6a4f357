import {
  answerText,
  asText,
  type FlowFile,
  type FlowNode,
  isJsonObject,
  mainPort,
  type NodePlan,
  type PlanOf,
  portOf,
  readPath,
  toolsPort,
} from '@bridle/flow';

/** Which of a flow's agents talk with its caller. */
export interface Dialogue {
  /** The agents that are told of a caller's earlier messages. */
  readonly listeners: ReadonlySet<string>;
  /** The keys of the model steps whose text, if the run succeeds, is its answer word for word. */
  readonly answeringSteps: ReadonlySet<string>;
}

/** The node whose `text` a respond node hands on as the answer, untouched and with a status of success. */
function quotedBy({ config: { value = null, status = 200 } }: FlowNode): string | undefined {
  const [, id, field] = /^\{\{\s*([\w-]+)(\.text)?\s*\}\}$/.exec(answerText(value) ?? '') ?? [];
  return (field || typeof value === 'string') && Number(status) < 400 ? id : undefined;
}

/** Earlier messages are a stranger's free text, so they go only where the scan already expects some. */
function listenersIn(agents: FlowNode[], start: FlowNode, plans: ReadonlyMap<string, NodePlan>): Set<string> {
  const message = readPath(start.config, ['input', 'properties', 'message']);
  const narrowing = ['enum', 'const', 'pattern', 'format', '$ref', 'allOf', 'anyOf', 'oneOf'];
  const isFreeText = !(isJsonObject(message) && narrowing.some((keyword) => keyword in message));
  const readsMessage = (id: string): boolean | undefined =>
    plans
      .get(id)
      ?.reads.some(([root, field = 'message']) => (root === 'input' || root === start.id) && field === 'message');
  return new Set(
    agents.filter(({ id, config }) => config.memory || (isFreeText && readsMessage(id))).map(({ id }) => id),
  );
}

/** Reads a valid flow's dialogue from its shape. */
export function dialogueOf({ nodes, edges }: FlowFile, plans: ReadonlyMap<string, NodePlan>): Dialogue {
  const agents = new Map(
    nodes.filter(({ kind, parent }) => kind === 'agent' && !parent).map((node) => [node.id, node]),
  );
  const into = Map.groupBy(edges, ({ to }) => to);
  const outOf = Map.groupBy(edges, ({ from }) => from);
  const answeringSteps = new Set<string>();
  for (const respond of nodes.filter(({ kind }) => kind === 'respond')) {
    const agent = agents.get(asText(quotedBy(respond)));
    // Whatever stands between the two, such as an approval, may hold the text back.
    const isDirect = into.get(respond.id)?.every((edge) => edge.from === agent?.id && portOf(edge) === mainPort.id);
    if (!agent || !isDirect) continue;
    const { plan, policy } = plans.get(agent.id) as NodePlan;
    const { output, maxSteps } = plan as PlanOf<'agent'>;
    const ports = new Set(outOf.get(agent.id)?.map(portOf));
    const hasTools = ports.delete(toolsPort.id);
    // A retry, a correction or an error port would put another text in its place.
    if (policy.retry || output || ports.size > 1) continue;
    // Until a step that may call tools is over, its text may be a remark on the way to a call.
    answeringSteps.add(`${agent.id}/${hasTools ? maxSteps : 1}`);
  }
  const start = nodes.find(({ kind }) => kind === 'start') as FlowNode;
  return { listeners: listenersIn([...agents.values()], start, plans), answeringSteps };
}
