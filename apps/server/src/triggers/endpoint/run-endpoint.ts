import { eventStream, lastEventId } from '../../platform/http/event-stream.ts';
import type { RouteRequest } from '../../platform/http/handler.ts';
import { openStream } from '../../platform/http/open-stream.ts';
import { withBody } from '../../platform/http/read-body.ts';
import { endedAnswer } from '../../platform/runs/ended-answer.ts';
import { callerFields, idempotencyKeyOf, runHeaders, visibleFlow } from '../../platform/runs/run-call.ts';
import { queryOf, readInput } from '../../platform/runs/run-input.ts';
import { onceStored } from '../../platform/runs/run-response.ts';
import { publicError, visibleEvents, visibleRun } from '../../platform/runs/run-view.ts';

/** A published flow's endpoint: waiting, async or streamed. The run goes on whatever becomes of the caller. */
export async function runEndpoint(request: RouteRequest<'POST /run/:slug'>): Promise<Response> {
  const { services, principal, params, incoming } = request;
  const { engine, starter } = services;
  const flow = await visibleFlow(services, principal, params.slug);
  const { owner, keyId, customer, conversation, conversationKey } = callerFields(principal, incoming);

  const idempotencyKey = idempotencyKeyOf(principal, incoming);
  // A repeated call needs no room, and only its body tells whether it is one.
  if (idempotencyKey === undefined) await starter.assertCapacity(flow, principal.workspace);
  const stream = incoming.headers.accept?.includes('text/event-stream') ? openStream(request) : undefined;
  const isAsync = incoming.headers.prefer?.includes('respond-async');
  const after = stream ? lastEventId(incoming) : 0;
  const run = await starter.start(flow, {
    owner,
    trigger: 'endpoint',
    keyId,
    customer,
    conversation,
    conversationKey,
    idempotencyKey,
    requestContext: { query: queryOf(incoming) },
    input: await withBody(incoming, services.load.bodies, principal.workspace, (bytes) => {
      services.openRequests.assertStillAllowed(incoming);
      return readInput(bytes, incoming.headers['content-type'] ?? '', flow.compiled.entrance.input);
    }),
    watchUntil: stream?.signal,
    mayQueue: isAsync && !stream,
  });
  const { id, events } = run;
  if (run.isRepeat) await visibleRun(request, id);

  // Bad input is known at once, and gets its 422 however the caller asked.
  const waits = !(stream || isAsync) || run.hasBadInput();
  if (waits) {
    const state = await run.endedOrParked();
    if (state.status !== 'waiting') return endedAnswer(id, state, publicError, runHeaders(id, state));
  }
  if (waits || !stream) return onceStored(request, run, Number(incoming.headers['content-length'] ?? 0));
  await run.stored();
  return eventStream(stream, visibleEvents(events ?? engine.watch(id, after, stream.signal), principal, true), id);
}
