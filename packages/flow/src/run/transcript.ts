import type { Json } from '../json/json.ts';
import type { CallResult, ModelMessage, ModelReply } from '../model/model.ts';
import { callResult } from './call-result.ts';
import type { RunState, Step } from './run-state.ts';

const noAnswer: ModelReply = { parts: [{ type: 'text', text: '(No answer was given.)' }], finish: 'other', usage: {} };

function notice(code: string, detail: string): Json {
  return { error: { code, detail } };
}

/** What became of a call, also one that has not ended. A model must never take such a call for done. */
function outcomeOf(step: Step | undefined): Pick<CallResult, 'value' | 'failed'> {
  if (step?.status === 'succeeded' || step?.error) return { value: callResult(step), failed: step.error !== undefined };
  if (step?.status === 'unknown') {
    return {
      value: notice('unknown_outcome', 'This call got no reply. It may or may not have happened.'),
      failed: true,
    };
  }
  const isPending = step?.status === 'waiting' || step?.status === 'running';
  const value = isPending
    ? notice(
        'pending',
        'This call is not finished: it may be waiting for a person to approve it. Do not ask for it again.',
      )
    : notice('stopped', 'This call was stopped, and gave no result.');
  return { value, failed: true };
}

/** Reasoning and signatures mean something only to the model that wrote them. */
function forModel({ reply, model, partialText }: Step, reader: string): ModelReply {
  if (!reply) return { parts: partialText ? [{ type: 'text', text: partialText }] : [], finish: 'other', usage: {} };
  if (model === reader) return reply;
  return {
    ...reply,
    parts: reply.parts.filter(({ type }) => type !== 'reasoning').map(({ metadata: _, ...part }) => part),
  };
}

/** Failures that say that a message was not taken. Recalling it would only have every later turn refused too. */
const refusals = new Set(['budget_exceeded', 'model_refused', 'model_context_exceeded']);

function wasRefused({ error, reply }: Step): boolean {
  return reply ? reply.finish === 'content_filter' : refusals.has(error?.code ?? '');
}

/** One agent's part in an earlier run, as messages for the model `reader`. Every call in it has exactly one result. */
export function transcriptOf({ steps }: RunState, agentKey: string, reader: string): ModelMessage[] {
  const first = steps.get(`${agentKey}/1`);
  if (first?.prompt === undefined || wasRefused(first)) return [];
  const messages: ModelMessage[] = [];
  for (let number = 1, step = steps.get(`${agentKey}/1`); step; step = steps.get(`${agentKey}/${++number}`)) {
    const reply = forModel(step, reader);
    const calls = reply.parts.filter((part) => part.type === 'call');
    const results = calls.map(({ id, name }, index) => ({
      callId: id,
      name,
      ...outcomeOf(steps.get(`${step.key}/${index}`)),
    }));
    // An answer that another step follows was sent back for not fitting its schema.
    const isAnswer =
      !steps.has(`${agentKey}/${number + 1}`) && reply.parts.some((part) => part.type === 'text' && part.text.trim());
    if (calls.length > 0) messages.push({ role: 'assistant', reply }, { role: 'tool', results });
    else if (isAnswer) messages.push({ role: 'assistant', reply });
  }
  // What was said counts even if no answer came, and some providers need the turns to alternate.
  return [
    { role: 'user', text: first.prompt },
    ...(messages.length > 0 ? messages : [{ role: 'assistant' as const, reply: noAnswer }]),
  ];
}
