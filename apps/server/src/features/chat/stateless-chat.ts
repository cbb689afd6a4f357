import { EventEmitter, on } from 'node:events';
import type { ChatAnswer, ChatEvent } from '@bridle/api';
import { BridleError, limits, toBridleError } from '@bridle/flow';
import { checkSchema } from '@bridle/flow/schema';
import { frameStream, typedFrame } from '../../platform/http/event-stream.ts';
import type { RouteRequest } from '../../platform/http/handler.ts';
import { openStream } from '../../platform/http/open-stream.ts';
import { toAnswer } from './chat-answer.ts';
import { defaultModel } from './default-model.ts';
import { toModelMessages } from './given-messages.ts';
import { meteredModel } from './metered-model.ts';

function throwIfOverBudget(error: unknown): void {
  if (toBridleError(error).code === 'budget_exceeded') throw error;
}

/** One model step for an application that owns its loop. It has no gate to call, so it cannot run a tool. */
export async function statelessChat(request: RouteRequest<'POST /api/chat'>): Promise<ChatAnswer | Response> {
  const { services, principal, body, incoming } = request;
  const { model: named, messages: given, ...step } = body;
  for (const [index, { parameters }] of step.tools.entries()) {
    const fault = checkSchema(parameters);
    if (fault) throw new BridleError('invalid_request', `tools[${index}].parameters: ${fault}`);
  }
  const messages = toModelMessages(given);
  const id = named ?? (await defaultModel(request));
  const asked = Promise.withResolvers<void>();
  const model = await meteredModel(services, principal, id);
  const stream = openStream(request);
  const signal = AbortSignal.any([stream.signal, AbortSignal.timeout(limits.agentSeconds * 1000)]);
  const ask = (onText?: (text: string) => void): Promise<ChatAnswer> =>
    model({ ...step, messages, signal, onText, onTry: asked.resolve }).then((reply) => toAnswer(id, reply, step.tools));

  if (!incoming.headers.accept?.includes('text/event-stream')) {
    return ask().catch((error) => {
      throwIfOverBudget(error);
      throw new BridleError('provider_failed', toBridleError(error).message, {
        data: { cause: toBridleError(error).code },
      });
    });
  }
  const emitter = new EventEmitter();
  const send = (event: ChatEvent): boolean => emitter.emit('frame', typedFrame(event));
  const frames = on(emitter, 'frame', { close: ['end'] });
  const answering = ask((text) => send({ type: 'text', text }));
  // So that a budget's refusal is a 402, and not an event in a stream.
  await Promise.race([asked.promise, answering.catch(throwIfOverBudget)]);
  void answering
    .then(
      (answer) => send({ type: 'answer', answer }),
      (error) => send({ type: 'error', code: toBridleError(error).code, detail: toBridleError(error).message }),
    )
    .then(() => emitter.emit('end'));
  return frameStream(stream, frames, ([frame]) => frame);
}
