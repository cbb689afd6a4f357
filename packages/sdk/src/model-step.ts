import type { ChatAnswer, ChatEvent, Sent } from '@bridle/api';
import { apiError } from './api-error.ts';
import { Client } from './client.ts';
import { type Connection, connectionLost } from './connection.ts';
import { readEvents, send } from './transport.ts';

/** One model step: the history, the tools on offer, and how to hear of the answer. */
export type StepRequest = Sent<'POST /api/chat', 'body'> & {
  /** Hears the text as it arrives. */
  onText?: (text: string) => void;
  /** Also cancels the model's reply. */
  signal?: AbortSignal;
};

export type ChatMessage = StepRequest['messages'][number];

/** A call that the model would like made. `fault` says why it does not fit its tool, or is null. */
export type ProposedCall = ChatAnswer['calls'][number];

export async function askModel(connection: Connection, { onText, signal, ...body }: StepRequest): Promise<ChatAnswer> {
  if (!onText) return new Client(connection).call('POST /api/chat', { body, signal });
  const response = await send(connection, 'POST /api/chat', { body, signal, headers: { accept: 'text/event-stream' } });
  for await (const event of untilLost(readEvents<ChatEvent>(response), signal)) {
    if (event.type === 'answer') return event.answer;
    if (event.type === 'error') throw apiError(502, 'provider_failed', event.detail);
    onText(event.text);
  }
  throw connectionLost(connection.url);
}

/** Ends quietly when the connection breaks, without hiding what the reader's own code throws. */
async function* untilLost<Event>(events: AsyncGenerator<Event>, signal?: AbortSignal): AsyncGenerator<Event> {
  try {
    yield* events;
  } catch {
    signal?.throwIfAborted();
  }
}
