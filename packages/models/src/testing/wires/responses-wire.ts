import { chatWire } from './chat-wire.ts';
import { pieces, type Turn, type Wire } from './wire.ts';

interface Body {
  tools?: { name: string }[];
  input?: { type?: string; output: string }[];
}

type Item = { type: string; id: string; arguments?: string } & Record<string, unknown>;

const head = { id: 'resp_1', object: 'response', created_at: 1_700_000_000, model: 'fake-model' };

function items({ signature, text, calls }: Turn): Item[] {
  const content = [{ type: 'output_text', text, annotations: [] }];
  return [
    ...(signature ? [{ type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: signature }] : []),
    ...(text ? [{ type: 'message', id: 'msg_1', role: 'assistant', status: 'completed', content }] : []),
    ...calls.map(({ id, ...call }, index) => {
      return { type: 'function_call', id: `fc_${index}`, call_id: id ?? '', status: 'completed', ...call };
    }),
  ];
}

function whole(turn: Turn): object {
  const { finish, usage } = turn;
  return {
    ...head,
    status: finish ? 'incomplete' : 'completed',
    incomplete_details: finish ? { reason: finish === 'length' ? 'max_output_tokens' : finish } : null,
    output: items(turn),
    usage: usage && { input_tokens: usage.input, output_tokens: usage.output },
  };
}

function itemEvents(item: Item, output_index: number, text: string): object[] {
  const isMessage = item.type === 'message';
  const type = isMessage ? 'response.output_text.delta' : 'response.function_call_arguments.delta';
  const deltas = pieces(isMessage ? text : (item.arguments ?? ''));
  const begun = { ...item, status: 'in_progress', arguments: item.arguments && '', encrypted_content: undefined };
  return [
    { type: 'response.output_item.added', output_index, item: begun },
    ...deltas.map((delta) => ({ type, item_id: item.id, output_index, delta })),
    { type: 'response.output_item.done', output_index, item },
  ];
}

/** OpenAI's Responses API. */
export const responsesWire: Wire = {
  read: ({ tools = [], input = [] }: Body) => ({
    tools: tools.map(({ name }) => name),
    results: input.filter(({ type }) => type === 'function_call_output').map(({ output }) => output),
  }),
  whole,
  events: (turn) => [
    { type: 'response.created', response: head },
    ...items(turn).flatMap((item, index) => itemEvents(item, index, turn.text)),
    { type: turn.finish ? 'response.incomplete' : 'response.completed', response: whole(turn) },
  ],
  error: chatWire.error,
  errorEvent: (message) => ({ type: 'error', sequence_number: 9, code: 'server_error', message, param: null }),
  modelList: chatWire.modelList,
};
