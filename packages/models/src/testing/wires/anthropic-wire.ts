import { parseJson } from '@bridle/flow';
import { pieces, type Turn, type Wire } from './wire.ts';

interface Body {
  tools?: { name: string }[];
  messages?: { content: { type: string; content: string }[] }[];
}

const head = { id: 'msg_1', type: 'message', role: 'assistant', model: 'fake-model', stop_sequence: null };
const thinking = 'Let me think.';
const errorTypes: Record<number, string> = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  403: 'permission_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

/** Each content block: whole, as a stream opens it, and the deltas that fill it. */
function blocks({ signature, text, calls }: Turn): { whole(): object; start: object; deltas: object[] }[] {
  const all: ReturnType<typeof blocks> = [];
  if (signature) {
    const redacted = { type: 'redacted_thinking', data: `redacted-${signature}` };
    const deltas = [
      { type: 'thinking_delta', thinking },
      { type: 'signature_delta', signature },
    ];
    all.push({
      whole: () => ({ type: 'thinking', thinking, signature }),
      start: { type: 'thinking', thinking: '' },
      deltas,
    });
    all.push({ whole: () => redacted, start: redacted, deltas: [] });
  }
  if (text) {
    const deltas = pieces(text).map((piece) => ({ type: 'text_delta', text: piece }));
    all.push({ whole: () => ({ type: 'text', text }), start: { type: 'text', text: '' }, deltas });
  }
  for (const call of calls) {
    const start = { type: 'tool_use', id: call.id ?? '', name: call.name, input: {} };
    const deltas = pieces(call.arguments).map((partial_json) => ({ type: 'input_json_delta', partial_json }));
    all.push({ whole: () => ({ ...start, input: parseJson(call.arguments || '{}') }), start, deltas });
  }
  return all;
}

function stopReason({ finish, calls }: Turn): string {
  if (finish) return finish === 'length' ? 'max_tokens' : 'refusal';
  return calls.length ? 'tool_use' : 'end_turn';
}

function usageOf({ usage }: Turn): object {
  return { input_tokens: usage?.input ?? 0, output_tokens: usage?.output ?? 0 };
}

/** Anthropic's Messages API. Its list has one model a page. */
export const anthropicWire: Wire = {
  read: ({ tools = [], messages = [] }: Body) => ({
    tools: tools.map(({ name }) => name),
    results: messages
      .flatMap(({ content }) => content)
      .flatMap(({ type, content }) => (type === 'tool_result' ? [content] : [])),
  }),
  whole(turn) {
    const content = blocks(turn).map((block) => block.whole());
    return { ...head, content, stop_reason: stopReason(turn), usage: usageOf(turn) };
  },
  events: (turn) => [
    { type: 'message_start', message: { ...head, content: [], usage: { ...usageOf(turn), output_tokens: 1 } } },
    { type: 'ping' },
    ...blocks(turn).flatMap(({ start, deltas }, index) => [
      { type: 'content_block_start', index, content_block: start },
      ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason: stopReason(turn), stop_sequence: null }, usage: usageOf(turn) },
    { type: 'message_stop' },
  ],
  error: (status, message) => ({ type: 'error', error: { type: errorTypes[status] ?? 'api_error', message } }),
  modelList(names, query) {
    const index = names.indexOf(query.get('after_id') ?? '') + 1;
    const id = names[index];
    return { data: [{ type: 'model', id }], has_more: index + 1 < names.length, first_id: id, last_id: id };
  },
};
