import { foldEvents, historyMessages, limits, type ModelMessage, transcriptOf } from '@bridle/flow';
import type { Attempt } from '../../attempt.ts';

/**
 * What this agent said and did in the conversation's earlier runs, read from their journals. The window drops whole
 * turns, the oldest first, so that no call is parted from its result.
 */
export async function recall({ run, state }: Attempt, model: string, turns: number): Promise<ModelMessage[]> {
  const recalled: ModelMessage[][] = [];
  let characters = 0;
  for await (const events of run.services.journal.earlierTurns(run.log.header, turns)) {
    const transcript = transcriptOf(foldEvents(events), state.key, model);
    characters += JSON.stringify(transcript).length;
    if (characters > limits.memoryCharacters && recalled.length > 0) break;
    recalled.unshift(transcript);
  }
  return recalled.flat();
}

/** The earlier messages that the run came with, if they are for this agent: the last `turns`, or with 0 all. */
export function toldHistory({ run, state }: Attempt, turns: number): ModelMessage[] {
  const { history } = run.log.state.circumstances;
  return history && run.flow.listeners().has(state.key) ? historyMessages(history.slice(-turns)) : [];
}
