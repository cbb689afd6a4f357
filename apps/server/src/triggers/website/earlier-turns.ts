import type { Program } from '@bridle/engine';
import { asText, type EarlierTurn, foldEvents, limits, readPath, withinMemory, yieldToEventLoop } from '@bridle/flow';
import type { SiteVisitor } from '@bridle/store';
import type { Services } from '../../platform/services.ts';
import { siteAnswerOf } from './site-answer.ts';

/**
 * What the visitor wrote and was answered in this conversation, if an agent without a memory of its own listens. It is
 * read from the earlier runs, so what has been erased or removed is not in it.
 */
export async function earlierTurns(
  { store }: Services,
  flow: Program,
  visitor: SiteVisitor,
): Promise<EarlierTurn[] | undefined> {
  if (![...flow.listeners().values()].includes('message')) return undefined;
  const turns: EarlierTurn[] = [];
  const { runs } = store.of(visitor.holder.workspace);
  for await (const { id, events } of runs.ofConversation(visitor, 'site', limits.siteHistoryTurns)) {
    const state = foldEvents(events);
    turns.unshift({ user: asText(readPath(state.input, ['message'])), assistant: siteAnswerOf(id, state).text });
    await yieldToEventLoop();
  }
  const history = withinMemory(turns);
  return history.length > 0 ? history : undefined;
}
