import type { ObservedRun } from '@bridle/engine';
import { type Step, splitModelId, usageOf } from '@bridle/flow';
import { type Attributes, SpanKind } from '@opentelemetry/api';

/** A span before it has ids. It holds names, numbers and codes, and nothing that a run was given or gave. */
export interface SpanFacts {
  /** The step's key; empty for the run itself. */
  key: string;
  parent: string | undefined;
  name: string;
  kind: SpanKind;
  start: number;
  end: number;
  /** The code of its failure. */
  failure: string | undefined;
  attributes: Attributes;
  events: { name: string; at: number; attributes?: Attributes }[];
}

type Particulars = Pick<SpanFacts, 'name' | 'kind' | 'attributes'>;

export function runSpan({ header, state }: ObservedRun): SpanFacts {
  return {
    key: '',
    parent: undefined,
    name: `run ${header.trigger}`,
    kind: SpanKind.SERVER,
    start: state.start,
    end: state.end as number,
    failure: state.status === 'failed' ? state.error?.code : undefined,
    attributes: {
      'bridle.status': state.status,
      'bridle.trigger': header.trigger,
      'bridle.account.id': header.owner,
      'bridle.flow.id': header.flowId,
      'bridle.flow.version': header.version,
      'bridle.credits': state.credits,
      'bridle.tokens': state.tokens.input + state.tokens.output,
    },
    events: state.waits.flatMap(({ start, end = state.end as number }) => [
      { name: 'parked', at: start },
      { name: 'resumed', at: end },
    ]),
  };
}

function ofModelStep(step: Step): Particulars {
  const { model: id = '', reply, isReused } = step;
  const { provider, model } = splitModelId(id);
  // Another run paid for a reused one.
  const usage = isReused ? undefined : usageOf(step);
  const attributes = {
    'gen_ai.operation.name': 'chat',
    'gen_ai.provider.name': provider,
    'gen_ai.request.model': model,
    'gen_ai.response.finish_reasons': reply && [reply.finish],
    'gen_ai.usage.input_tokens': usage?.input,
    'gen_ai.usage.output_tokens': usage?.output,
  };
  return { name: `chat ${model}`, kind: SpanKind.CLIENT, attributes };
}

/** A call that was not sent goes by its node's name. The name that the model asked for is its output, and may be anything. */
function ofCall({ node, sent, questions, answered, credits }: Step): Particulars {
  const tool = sent?.tool ?? questions?.[0]?.tool ?? node;
  const attributes = {
    'gen_ai.operation.name': 'execute_tool',
    'gen_ai.tool.name': tool,
    'bridle.tool.effect': sent?.effect,
    'bridle.credits': credits,
    'http.response.status_code': answered?.status,
  };
  return { name: `execute_tool ${tool}`, kind: SpanKind.INTERNAL, attributes };
}

function particularsOf(step: Step, { state }: ObservedRun): Particulars {
  if (step.type === 'model') return ofModelStep(step);
  if (step.type === 'call' || step.sent || step.status === 'refused') return ofCall(step);
  if (state.steps.get(`${step.key}/1`)?.type !== 'model')
    return { name: `node ${step.node}`, kind: SpanKind.INTERNAL, attributes: {} };
  const attributes = { 'gen_ai.operation.name': 'invoke_agent', 'gen_ai.agent.name': step.node };
  return { name: `invoke_agent ${step.node}`, kind: SpanKind.INTERNAL, attributes };
}

function eventsOf({ retries = [], questions = [] }: Step): SpanFacts['events'] {
  return [
    ...retries.map(({ at, error }) => ({ name: 'retry', at, attributes: { 'error.type': error.code } })),
    ...questions.flatMap(({ kind, askedAt, answer }) => [
      { name: 'asked', at: askedAt, attributes: { 'bridle.question': kind } },
      ...(answer ? [{ name: 'decided', at: answer.at, attributes: { 'bridle.decision': answer.decision } }] : []),
    ]),
  ];
}

/** `latestEnd` is for a step that was left unfinished inside a node that ended. */
export function stepSpan(run: ObservedRun, step: Step, latestEnd: number): SpanFacts {
  const { name, kind, attributes } = particularsOf(step, run);
  const { key, parent = '', start, end = latestEnd, status } = step;
  attributes['bridle.step.key'] = key;
  attributes['bridle.node.id'] = step.node;
  attributes['bridle.status'] = status;
  attributes['bridle.step.reused'] = step.isReused;
  const failure = step.error?.code ?? (status === 'unknown' || status === 'diverged' ? status : undefined);
  return { key, parent, name, kind, start, end, failure, attributes, events: eventsOf(step) };
}
