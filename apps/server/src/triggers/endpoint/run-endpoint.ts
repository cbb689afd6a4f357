import { Uploads } from '../../platform/files/uploads.ts';
import { eventStream, lastEventId } from '../../platform/http/event-stream.ts';
import type { RouteRequest } from '../../platform/http/handler.ts';
import { openStream } from '../../platform/http/open-stream.ts';
import { endedAnswer } from '../../platform/runs/ended-answer.ts';
import { receiveInput } from '../../platform/runs/receive-input.ts';
import { callerFields, idempotencyKeyOf, runHeaders, visibleFlow } from '../../platform/runs/run-call.ts';
import { queryOf } from '../../platform/runs/run-input.ts';
import { onceStored } from '../../platform/runs/run-response.ts';
import type { StartedRun } from '../../platform/runs/run-starter.ts';
import { publicError, visibleEvents, visibleRun } from '../../platform/runs/run-view.ts';

/** A published flow's endpoint: waiting, async or streamed. The run goes on whatever becomes of the caller. */
export async function runEndpoint(request: RouteRequest<'POST /run/:slug'>): Promise<Response> {
  const { services, principal, params, incoming } = request;
  const { engine, starter } = services;
  const flow = await visibleFlow(services, principal, params.slug);
  const { owner, keyId, customer, conversation, conversationKey, caller } = callerFields(principal, incoming);

  const idempotencyKey = idempotencyKeyOf(principal, incoming);
  // A repeated call needs no room, and only its body tells whether it is one.
  if (idempotencyKey === undefined) await starter.assertCapacity(flow, principal.workspace);
  const stream = incoming.headers.accept?.includes('text/event-stream') ? openStream(request) : undefined;
  const isAsync = incoming.headers.prefer?.includes('respond-async');
  const after = stream ? lastEventId(incoming) : 0;
  const uploads = new Uploads(services, { owner, customer, uploader: caller.id });
  async function start(): Promise<StartedRun> {
    const input = await receiveInput(
      { incoming, owner, room: services.load.bodies, uploads },
      flow.compiled.entrance.input,
    );
    services.openRequests.assertStillAllowed(incoming);
    return starter.start(flow, {
      owner,
      caller,
      trigger: 'endpoint',
      keyId,
      customer,
      conversation,
      conversationKey,
      idempotencyKey,
      requestContext: { query: queryOf(incoming) },
      input,
      watchUntil: stream?.signal,
      mayQueue: isAsync && !stream,
    });
  }
  const run = await uploads.forRun(start());
  const { id, events } = run;
  if (run.isRepeat) await visibleRun(request, id);

  // Bad input is known at once, and gets its 422 however the caller asked.
  const waits = !(stream || isAsync) || run.hasBadInput();
  if (waits) {
    const state = await run.endedOrParked();
    if (state.status !== 'waiting')
      return endedAnswer(services, { owner, id }, state, publicError, runHeaders(id, state));
  }
  if (waits || !stream) return onceStored(request, run, Number(incoming.headers['content-length'] ?? 0));
  await run.stored();
  return eventStream(stream, visibleEvents(events ?? engine.watch(id, after, stream.signal), principal, true), id);
}
