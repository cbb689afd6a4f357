import type { StreamItem } from '@bridle/engine';
import { creditsByNode, foldEvents, type RunError, type StreamEvent } from '@bridle/flow';
import type { Run } from '@bridle/flow/api';
import { iso, noSuchRun, type RunRecord } from '@bridle/store';
import { maskHistory } from '@bridle/tools';
import type { Caller } from '../http/handler.ts';
import type { StartedRun } from '../services/run-starter.ts';
import type { Services } from '../services/services.ts';

/** An error without what a tool was answered, which is for the flow's owner. */
export function publicError({ code, detail, node }: RunError): RunError {
  return { code, detail, node };
}

/** A run that this caller may see: any of their account's, or only its own for a limited key. */
export async function visibleRun({ store }: Services, caller: Caller, id: string): Promise<RunRecord> {
  const record = await store.of(caller.account.id).runs.get(id);
  return caller.flowIds && record.keyId !== caller.keyId ? noSuchRun(id) : record;
}

export async function readRun(services: Services, caller: Caller, id: string): Promise<Run> {
  const record = await visibleRun(services, caller, id);
  const state = foldEvents(await services.store.of(caller.account.id).runs.events(record));
  const { status, output, error, credits, waitingMessage: message = null } = state;
  if (caller.flowIds) return { id, status, message, output, error: error && publicError(error), credits } as Run;
  return {
    ...record.summary,
    status,
    endedAt: state.end === undefined ? null : iso(state.end),
    conversation: record.conversation,
    message,
    basedOn: state.basedOn ?? null,
    input: maskHistory(state.input),
    output,
    error,
    credits,
    tokens: state.tokens.input + state.tokens.output,
    creditsByNode: creditsByNode(state),
    steps: maskHistory([...state.steps.values()]),
  };
}

/** A run that has just been started, once it is on disk. */
export async function onceStored(services: Services, caller: Caller, { id, live }: StartedRun): Promise<Run> {
  await live?.run.log.commit();
  return readRun(services, caller, id);
}

/** A limited key gets a run's progress and its agents' text, and nothing of its steps. */
function visibleEvent(event: StreamEvent, caller: Caller): StreamEvent | undefined {
  if (event.type === 'run.ended')
    return caller.flowIds && event.error ? { ...event, error: publicError(event.error) } : event;
  if (event.type === 'model.text') return event;
  return caller.flowIds && !event.type.startsWith('run.') ? undefined : maskHistory(event);
}

/** The events that this caller may see. With `untilParked`, they end when the run waits. */
export async function* visibleEvents(
  batches: AsyncIterable<StreamItem[]>,
  caller: Caller,
  untilParked: boolean,
): AsyncGenerator<StreamItem[]> {
  for await (const batch of batches) {
    yield batch.flatMap((item) => {
      const event = visibleEvent(item.event, caller);
      if (!event) return [];
      return event === item.event ? item : { ...item, event, json: JSON.stringify(event) };
    });
    if (untilParked && batch.at(-1)?.event.type === 'run.parked') return;
  }
}
