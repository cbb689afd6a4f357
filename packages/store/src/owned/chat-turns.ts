import type { RunStatus } from '@bridle/flow';
import { type SelectQueryBuilder, sql } from 'kysely';
import { isBefore } from '../conversation-runs.ts';
import { contains, type Page, type PageRequest, readPage } from '../page.ts';
import type { Tables } from '../tables.ts';
import { Owned } from './owned.ts';
import { isChatTurn } from './personal.ts';

export interface ChatTurn {
  id: string;
  turn: number;
  status: RunStatus;
}

/**
 * The runs that make up a workspace's chats. A replaced one names the turn that takes its place, and is left out only once
 * that turn is stored. So an edit that is refused, or cut off by a crash, loses nothing.
 */
export class ChatTurns extends Owned {
  /** The latest first. */
  async list(chat: string, request: PageRequest): Promise<Page<ChatTurn>> {
    let turns = this.#standing(chat);
    if (request.cursor) {
      const last = await this.#all(chat).where('id', '=', request.cursor).executeTakeFirst();
      turns = turns.where(isBefore(last?.turn ?? 0, request.cursor));
    }
    return readPage(turns, request, 'id', (turn) => turn);
  }

  /** One turn and all that came after it, the latest first. None if it has been replaced. */
  async from(chat: string, id: string): Promise<ChatTurn[]> {
    const turns = this.#standing(chat);
    const first = await turns.where('id', '=', id).executeTakeFirst();
    return first ? turns.where(({ not }) => not(isBefore(first.turn, id))).execute() : [];
  }

  /** The turns whose stored events hold all these texts, the latest first. */
  holding(chat: string, texts: readonly string[]): Promise<ChatTurn[]> {
    let turns = this.#standing(chat);
    for (const text of texts) {
      turns = turns.where(({ exists, selectFrom }) =>
        exists(
          selectFrom('run_events').select('run_id').whereRef('run_id', '=', 'runs.id').where(contains('events', text)),
        ),
      );
    }
    return turns.execute();
  }

  /** The chats in which a turn waits for a person. */
  async waitingChats(): Promise<Set<string | null>> {
    const rows = await this.selectOwn('runs')
      .select('conversation')
      .where('status', '=', 'waiting')
      // Spelled as the partial index spells it, or the planner would not use that.
      .where('status', '<>', sql.lit('succeeded'))
      .where(isChatTurn)
      .execute();
    return new Set(rows.map(({ conversation }) => conversation));
  }

  /** Says what the turn that is about to start replaces: all from `first` on, or nothing. */
  async prepare(chat: string, next: number, first: ChatTurn | undefined): Promise<void> {
    const runs = this.updateOwn('runs').where('conversation', '=', chat).where(isChatTurn);
    await runs.set({ replaced_in: null }).where('replaced_in', '>=', next).execute();
    if (!first) return;
    await runs
      .set({ replaced_in: next })
      .where('replaced_in', 'is', null)
      .where(({ not }) => not(isBefore(first.turn, first.id)))
      .execute();
  }

  #all(chat: string): SelectQueryBuilder<Tables, 'runs', ChatTurn> {
    return this.selectOwn('runs')
      .select(['id', 'turn', 'status'])
      .where('conversation', '=', chat)
      .where(isChatTurn)
      .orderBy('turn', 'desc')
      .orderBy('id', 'desc');
  }

  #standing(chat: string): SelectQueryBuilder<Tables, 'runs', ChatTurn> {
    const latest = this.#all(chat).clearSelect().select('turn').limit(1);
    return this.#all(chat).where((run) => run('replaced_in', 'is', null).or('replaced_in', '>', latest));
  }
}
