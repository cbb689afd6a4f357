import { formatEvent, pieces, type Turn, type Wire } from './wire.ts';

interface Body {
  tools?: { function: { name: string } }[];
  messages?: { role: string; content: string }[];
}

const head = { id: 'chatcmpl-1', created: 1_700_000_000, model: 'fake-model' };

function toolCalls({ calls, signature }: Turn): { function: { name: string; arguments: string } }[] {
  return calls.map(({ id, ...call }, index) => ({
    id,
    type: 'function',
    function: call,
    extra_content: signature && index === 0 ? { google: { thought_signature: signature } } : undefined,
  }));
}

function finishReason({ finish, calls }: Turn): string {
  return finish ?? (calls.length ? 'tool_calls' : 'stop');
}

function usageOf({ usage }: Turn): object | undefined {
  return (
    usage && { prompt_tokens: usage.input, completion_tokens: usage.output, total_tokens: usage.input + usage.output }
  );
}

function chunk(delta: object, finish_reason: string | null = null): object {
  return { ...head, object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason }] };
}

/** OpenAI's Chat Completions. */
export const chatWire: Wire = {
  read: ({ tools = [], messages = [] }: Body) => ({
    tools: tools.map((tool) => tool.function.name),
    results: messages.filter(({ role }) => role === 'tool').map(({ content }) => content),
  }),
  whole(turn) {
    const tool_calls = turn.calls.length ? toolCalls(turn) : undefined;
    const message = { role: 'assistant', content: turn.text || null, tool_calls };
    const choices = [{ index: 0, message, finish_reason: finishReason(turn) }];
    return { ...head, object: 'chat.completion', choices, usage: usageOf(turn) };
  },
  events: (turn) => [
    chunk({ role: 'assistant', content: '' }),
    ...pieces(turn.text).map((content) => chunk({ content })),
    ...toolCalls(turn).flatMap((call, index) => [
      chunk({ tool_calls: [{ index, ...call, function: { name: call.function.name, arguments: '' } }] }),
      ...pieces(call.function.arguments).map((piece) =>
        chunk({ tool_calls: [{ index, function: { arguments: piece } }] }),
      ),
    ]),
    chunk({}, finishReason(turn)),
  ],
  trailer(turn, body) {
    const usage = body.stream_options && usageOf(turn);
    return `${usage ? formatEvent({ ...chunk({}), choices: [], usage }) : ''}data: [DONE]\n\n`;
  },
  error: (status, message) => ({
    error: { message, type: status >= 500 ? 'server_error' : 'invalid_request_error', param: null, code: null },
  }),
  modelList: (names) => ({ object: 'list', data: names.map((id) => ({ id, object: 'model', owned_by: 'fake' })) }),
};
