import { randomBytes } from 'node:crypto';
import type { ModelMessage, ModelPart, ModelReply } from '@bridle/flow';
import type { Outcome } from '../dialects/dialect.ts';
import { Fault } from '../http/fault.ts';
import { meaningOfEnd } from './ends.ts';

const askedForCalls = new Set(['tool_calls', 'tool_use', 'function_call']);

/** Some servers give every call the same id, or count from zero at each step. Mistral takes nine characters only. */
function makeIdsUnique(parts: ModelPart[], history: readonly ModelMessage[]): void {
  const used = new Set<string>();
  for (const message of history)
    if (message.role === 'tool') for (const { callId } of message.results) used.add(callId);
  for (const part of parts) {
    if (part.type !== 'call') continue;
    if (used.has(part.id) || !part.id.trim()) part.id = randomBytes(5).toString('hex').slice(1);
    used.add(part.id);
  }
}

/**
 * A reply for the journal. Only a known good end gives an answer or calls. One that was cut or filtered keeps its text
 * and loses its calls, and any other end is a failure.
 */
export function toReply(
  { parts: given, end, detail }: Outcome,
  history: readonly ModelMessage[],
): Omit<ModelReply, 'usage'> {
  if (end === undefined) throw new Fault('model_unavailable', 'The reply was cut short');
  const meaning = meaningOfEnd(end);
  const parts = given.filter((part) => part.type === 'call' || part.text !== '' || part.metadata);
  const calls = parts.filter((part) => part.type === 'call');
  const reason = detail ? `${end}: ${detail}` : end;
  if (meaning === 'length' || meaning === 'filtered') {
    return {
      parts: parts.filter((part) => part.type !== 'call'),
      ...(meaning === 'length' ? { finish: 'length' } : { finish: 'content_filter', cause: reason }),
      ...(calls.length > 0 && { droppedCalls: calls.map(({ name }) => name) }),
    };
  }
  if (meaning !== 'complete')
    throw new Fault(meaning ? 'model_unavailable' : 'model_unfinished', `The reply ended with ${reason}`);
  if (calls.some(({ name }) => !name)) throw new Fault('model_unavailable', 'A call in the reply names no tool');
  if (calls.length > 0) {
    makeIdsUnique(parts, history);
    return { parts, finish: 'tool_calls' };
  }
  if (askedForCalls.has(end)) throw new Fault('model_unavailable', `The reply ended with ${end}, and holds no call`);
  return { parts, finish: 'stop' };
}
