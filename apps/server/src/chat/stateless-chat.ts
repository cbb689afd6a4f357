import { EventEmitter, on } from 'node:events';
import {
  askedArguments,
  BridleError,
  type CallResult,
  limits,
  type ModelMessage,
  type ModelReply,
  mapStrings,
  replyText,
  type ToolDefinition,
  toBridleError,
} from '@bridle/flow';
import type { ChatAnswer, ChatEvent, Parsed } from '@bridle/flow/api';
import { checkSchema, checkValue } from '@bridle/flow/schema';
import { frameStream } from '../http/event-stream.ts';
import type { RouteRequest } from '../http/handler.ts';
import { openStream } from '../http/open-stream.ts';
import { defaultModel } from './default-model.ts';
import { meteredModel } from './metered-model.ts';

type Given = Parsed<'POST /api/chat', 'body'>['messages'];

function invalid(detail: string): never {
  throw new BridleError('invalid_request', detail);
}

/** Providers reject a call without exactly one result, in words that say little. */
function toModelMessages(given: Given): ModelMessage[] {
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
    const reply = Array.isArray(message.reply?.parts) ? message.reply : { parts, finish: 'stop' as const, usage: {} };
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

function toAnswer(model: string, reply: ModelReply, tools: readonly ToolDefinition[]): ChatAnswer {
  const text = replyText(reply);
  const asked = reply.parts.flatMap((part) =>
    part.type === 'call' ? [{ id: part.id, name: part.name, arguments: askedArguments(part.arguments) }] : [],
  );
  const calls = asked.map((call) => {
    const tool = tools.find(({ name }) => name === call.name);
    if (!tool) return { ...call, fault: `There is no tool "${call.name}".` };
    if (typeof call.arguments === 'string') return { ...call, fault: 'The arguments are not a JSON object.' };
    const values = mapStrings(call.arguments, String);
    return { ...call, arguments: values, fault: checkValue(tool.parameters, values, 'arguments') ?? null };
  });
  return {
    model,
    text,
    calls,
    message: { role: 'assistant', text, calls: asked, reply },
    finish: reply.finish,
    usage: reply.usage,
  };
}

/** One model step for an application that owns its loop. It has no gate to call, so it cannot run a tool. */
export async function statelessChat({
  services,
  caller,
  body,
  incoming,
  outgoing,
}: RouteRequest<'POST /api/chat'>): Promise<ChatAnswer | Response> {
  const { model: named, messages: given, ...request } = body;
  for (const [index, { parameters }] of request.tools.entries()) {
    const fault = checkSchema(parameters);
    if (fault) invalid(`tools[${index}].parameters: ${fault}`);
  }
  const messages = toModelMessages(given);
  const id = named ?? (await defaultModel(services, caller.account.id));
  const model = await meteredModel(services, caller, id);
  const stream = openStream({ services, caller, incoming, outgoing });
  const signal = AbortSignal.any([stream.signal, AbortSignal.timeout(limits.agentSeconds * 1000)]);
  const ask = (onText?: (text: string) => void): Promise<ChatAnswer> =>
    model({ ...request, messages, signal, onText }).then((reply) => toAnswer(id, reply, request.tools));

  if (!incoming.headers.accept?.includes('text/event-stream')) {
    return ask().catch((error) => {
      throw new BridleError('provider_failed', toBridleError(error).message, {
        data: { cause: toBridleError(error).code },
      });
    });
  }
  const emitter = new EventEmitter();
  const send = (event: ChatEvent): boolean =>
    emitter.emit('frame', `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  const frames = on(emitter, 'frame', { close: ['end'] });
  void ask((text) => send({ type: 'text', text }))
    .then(
      (answer) => send({ type: 'answer', answer }),
      (error) => send({ type: 'error', code: toBridleError(error).code, detail: toBridleError(error).message }),
    )
    .then(() => emitter.emit('end'));
  return frameStream(stream, frames, ([frame]) => frame, {});
}
