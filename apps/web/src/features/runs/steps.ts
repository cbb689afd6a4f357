import { asText, isJsonObject, type ModelPart, type RunState, replyText, type Step, usageOf } from '@bridle/flow';

type AskedCall = Extract<ModelPart, { type: 'call' }>;

/** A stretch of time, in epoch milliseconds. */
export interface Span {
  start: number;
  end: number;
}

/** The calls that a model step asked for. */
export function askedCalls(step: Step | undefined): AskedCall[] {
  return step?.reply?.parts.filter((part) => part.type === 'call') ?? [];
}

/** Which of its agent's model steps this is, or was asked for by. The first is 1. */
export function modelStepNumber({ key, parent = '' }: Step): number {
  return Number.parseInt(key.slice(parent.length + 1), 10);
}

/** The model step of the same agent that is `offset` after the one which this step is, or was asked for by. */
export function modelStepNear(run: RunState, step: Step, offset: number): Step | undefined {
  return run.steps.get(`${step.parent}/${modelStepNumber(step) + offset}`);
}

/** The name that the model called, which need not be a tool that it has. */
export function calledName(run: RunState, call: Step): string {
  return askedCalls(modelStepNear(run, call, 0))[Number(call.key.split('/').at(-1))]?.name ?? call.node;
}

/** A call to a tool that the agent lacks is recorded on the agent's own node. */
export function reachedItsTool(run: RunState, call: Step): boolean {
  return call.node !== run.steps.get(call.parent ?? '')?.node;
}

/** When a step was at work: from its approval, if it needed one, until it ended or its outcome became unknown. */
export function workingSpan(step: Step, now: number): Span {
  const question = step.questions?.at(-1);
  const end = step.end ?? now;
  // A reused step's questions were asked in the earlier run.
  if (!question || step.isReused) return { start: step.start, end: Math.max(step.start, end) };
  if (question.kind === 'unknown_outcome' && question.answer?.decision !== 'retry') {
    return { start: step.sent?.at ?? step.start, end: question.askedAt };
  }
  // An approved call of a chat waits on, until its turn is resumed.
  const start = Math.max(question.answer?.at ?? end, step.retries ? 0 : (step.sent?.at ?? 0));
  return { start, end: Math.max(start, end) };
}

/** How long a step was at work. */
export function workingTime(step: Step, now: number): number {
  const { start, end } = workingSpan(step, now);
  return end - start;
}

/** A model step's tokens, if any were counted. */
export function tokensOf(step: Step): number | undefined {
  const { input, output } = usageOf(step) ?? {};
  return input === undefined && output === undefined ? undefined : (input ?? 0) + (output ?? 0);
}

/** The HTTP status that a call was answered with. */
export function httpStatusOf({ sent, error, value, answered }: Step): string | undefined {
  const status = error ? error.status : answered?.status;
  if (status !== undefined) return String(status);
  return sent?.tool === 'http_request' && isJsonObject(value) ? asText(value.status) : undefined;
}

/** What to call a step's status: a refusal that came from a person, or from the lack of one, says so. */
export function refusalLabel({ status, error }: Step): string | undefined {
  if (status !== 'refused') return undefined;
  if (error?.code === 'declined') return 'Declined';
  return error?.code === 'approval_expired' ? 'Expired' : undefined;
}

/** The step to show for a node on the canvas: its own in the latest pass, or the latest call to it. */
export function stepOfNode(run: RunState, nodeId: string): Step | undefined {
  const steps = [...run.steps.values()].filter(({ node }) => node === nodeId);
  return steps.findLast((step) => step.type !== 'model' && reachedItsTool(run, step));
}

/** What an approval node asked, if this step is one's. */
export function askedMessage({ questions }: Step): string | undefined {
  return questions?.at(-1)?.message;
}

/** What a model step has said, whole or so far. */
export function textOf({ reply, partialText = '' }: Step): string {
  return reply ? replyText(reply) : partialText;
}
