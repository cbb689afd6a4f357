import type { RunEvent, RunState, Step } from '@bridle/flow';
import type { JournalEntry } from '../journal/journal.ts';
import { reservationId, spenderOf, subFlowIds } from './spender.ts';

function addReservation(entry: JournalEntry, state: RunState, { key, reservation }: Step): void {
  if (!reservation) return;
  const { header } = entry;
  const id = reservationId(header, key);
  entry.reservations ??= new Map();
  entry.reservations.set(
    id,
    reservation.open ? { ...reservation, ...spenderOf(header, state, key), id, runId: header.id } : undefined,
  );
}

/** Adds to an entry what one of its events means for the ledger, usage and reservations. */
export function addSpending(entry: JournalEntry, state: RunState, event: RunEvent): void {
  const { header } = entry;
  const { at } = event;
  if (event.type === 'call.sent' || event.type === 'call.unsent') {
    const { key, tool } = event;
    const { node } = state.steps.get(key) as Step;
    const credits = event.type === 'call.sent' ? event.credits : -event.credits;
    if (credits !== 0) entry.charges.push({ node, tool, credits, at, subFlowIds: subFlowIds(header, state, key) });
  } else if (event.type === 'model.answered' || event.type === 'model.spent') {
    const step = state.steps.get(event.key) as Step;
    const { input = 0, output = 0 } = event.type === 'model.spent' ? event.usage : event.reply.usage;
    const tokens = input + output;
    const { key, sharedProvider } = event;
    if (tokens > 0)
      entry.modelSteps.push({
        node: step.node,
        tokens,
        at,
        subFlowIds: subFlowIds(header, state, key),
        sharedProvider,
      });
    addReservation(entry, state, step);
  } else if (event.type === 'model.reserved') addReservation(entry, state, state.steps.get(event.key) as Step);
}
