import type { JournalReader } from '@bridle/engine';
import { isLiveTrigger } from '@bridle/flow';
import type { Duties } from '../../platform/jobs/duties.ts';

/** A failure, or a question to a person, may have raised an alert in its commit. */
export function noticeAlerts(duties: Duties): JournalReader {
  return ({ header, state }, stored) => {
    const mayAlert = state.status === 'failed' || stored.some(({ event }) => event.type === 'call.asked');
    if (mayAlert && isLiveTrigger(header.trigger)) duties.lookSoon();
  };
}
