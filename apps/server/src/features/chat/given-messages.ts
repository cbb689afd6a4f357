import type { Parsed } from '@bridle/api';
import type { CallResult, ModelMessage, ModelReply } from '@bridle/flow';
import { invalid } from '../../platform/http/parse-request.ts';

type Given = Parsed<'POST /api/chat', 'body'>['messages'];

/** A caller's history, checked: providers reject a call without exactly one result, in words that say little. */
export function toModelMessages(given: Given): ModelMessage[] {
  return given.flatMap((message, index): ModelMessage[] => {
    if (message.role === 'user') return [message];
    if (message.role === 'tool') {
      const caller = given.slice(0, index).findLast(({ role }) => role !== 'tool');
      const isAsked = caller?.role === 'assistant' && caller.calls.some(({ id }) => id === message.callId);
      return isAsked
        ? []
        : invalid(`messages[${index}]: The assistant's message before it has no call "${message.callId}".`);
    }
    const { text, calls } = message;
    const made: ModelReply['parts'] = calls.map((call) => ({
      ...call,
      type: 'call',
      arguments: JSON.stringify(call.arguments),
    }));
    const parts = text ? [{ type: 'text' as const, text }, ...made] : made;
    const kept = Array.isArray(message.reply?.parts) ? message.reply : { parts, finish: 'stop' as const };
    // Budgets go by a reply's counts, so they are not taken from a caller.
    const reply = { ...kept, usage: {} };
    const results = calls.map(({ id, name }): CallResult => {
      const found = given
        .slice(index + 1, index + 1 + calls.length)
        .find((next) => next.role === 'tool' && next.callId === id);
      if (found?.role === 'tool') return { callId: id, name, value: found.result, failed: found.failed };
      return invalid(`messages[${index}]: The call "${id}" has no result. Give each one, also if it was declined.`);
    });
    return calls.length > 0
      ? [
          { role: 'assistant', reply },
          { role: 'tool', results },
        ]
      : [{ role: 'assistant', reply }];
  });
}
