import {
  type Dependencies,
  type FlowFile,
  parseJson,
  runTriggersWith,
  type ToolVersion,
  withoutNote,
  yieldToEventLoop,
} from '@bridle/flow';
import { type SelectQueryBuilder, sql } from 'kysely';
import { applyChanges, releasing } from '../files/holds.ts';
import type { Database, Tables } from '../tables.ts';
import { inTransaction } from '../transaction.ts';
import { Definitions } from './definitions.ts';
import { eraseRuns, rewrite } from './erase-runs.ts';
import { Owned } from './owned.ts';
import { ToolDrafts } from './tool-drafts.ts';
import { type Scrubber, Traces } from './traces.ts';

const chatTriggers = runTriggersWith('isChatTurn');

/** Whose runs: a customer's, those of a chat, or those of all a person's chats. */
export type RunSubject = { customer: string } | { conversation: string } | { person: string };

type RunIds = SelectQueryBuilder<Tables, 'runs', { id: string }>;

type NamedTool = Pick<ToolVersion, 'name' | 'definition'>;

const RUNS_PER_TRANSACTION = 100;

/** Takes data out of a workspace's history. */
export class Erasure extends Owned {
  async unfinishedRuns(subject: RunSubject): Promise<string[]> {
    return (await this.#runsOf(subject).where('ended_at', 'is', null).execute()).map(({ id }) => id);
  }

  /** Erases the payloads of the ended runs, a few at a time, and says how many runs, notes and test cases there were. */
  async erase(subject: RunSubject): Promise<number> {
    let count = 0;
    // Notes are meant to outlive their conversation, and test cases their run, but neither their customer.
    if ('customer' in subject) {
      const cases = this.selectOwn('test_cases').select('id').where('customer', '=', subject.customer);
      await applyChanges(this.database, (transaction) => releasing(transaction, sql`holder in ${cases}`));
      for (const table of ['notes', 'test_cases'] as const) {
        const rows = this.deleteOwn(table);
        count += Number((await rows.where('customer', '=', subject.customer).executeTakeFirst()).numDeletedRows);
      }
    }
    return count + (await this.#inBatches(this.#runsOf(subject).where('ended_at', 'is not', null), eraseRuns));
  }

  /** The tools that may still have a pasted request's examples: drafts, and what tests of drafts froze. */
  async *pastedTools(): AsyncGenerator<NamedTool> {
    yield* await this.#toolDrafts();
    for await (const { frozen } of new Definitions(this.database, this.owner).all())
      yield* Object.values((frozen as Partial<Dependencies>).tools ?? {});
  }

  /** The flows and tools that run or can be made to: drafts, versions, and those of runs that may go on or be retried. */
  async *inUse(): AsyncGenerator<FlowFile | NamedTool> {
    const { database, owner } = this;
    const flows = this.selectOwn('flows');
    for (const { id } of await flows.select('id').execute()) {
      for (const { draft } of await flows.select('draft').where('id', '=', id).execute())
        yield parseJson<FlowFile>(draft);
      await yieldToEventLoop();
    }
    yield* await this.#toolDrafts();
    const tools = this.selectOwn('tool_versions').select(['name', 'definition']);
    for (const { name, definition } of await tools.execute()) {
      yield { name, definition: parseJson<ToolVersion['definition']>(definition) };
      await yieldToEventLoop();
    }

    const runs = this.selectOwn('runs');
    const unfinished = runs.where('ended_at', 'is', null);
    const retriable = runs
      .where('status', 'in', ['failed', 'cancelled'])
      .where('trigger', 'not in', runTriggersWith('isInternal'));
    const frozenIds = database
      .selectFrom('flow_versions')
      .select((row) => row.ref('definition_id').$castTo<string | null>().as('id'))
      .where('flow_id', 'in', flows.select('id'))
      .union(unfinished.select('definition_id as id'))
      .union(unfinished.select('dependencies_id as id'))
      .union(retriable.select('dependencies_id as id'));
    for (const { id } of await frozenIds.execute()) {
      if (id === null) continue;
      const frozen = await new Definitions(database, owner).get<FlowFile | Dependencies>(id);
      yield* 'tools' in frozen ? [...Object.values(frozen.tools), ...Object.values(frozen.flows)] : [frozen];
      await yieldToEventLoop();
    }
  }

  traces(scrubber: Scrubber): Traces {
    return new Traces(this.database, this.owner, scrubber);
  }

  /** Takes a note out of the person's chat turns that were told of it. */
  async forgetNote(person: string, text: string): Promise<void> {
    await this.#inBatches(this.#runsOf({ person }), (database, ids) =>
      rewrite(database, ids, (event) => [withoutNote(event, text)]),
    );
  }

  async #toolDrafts(): Promise<NamedTool[]> {
    const drafts = await new ToolDrafts(this.database, this.owner).list();
    return drafts.map(({ name, tool }) => ({ name, definition: tool }));
  }

  async #inBatches(runs: RunIds, change: (database: Database, ids: string[]) => Promise<void>): Promise<number> {
    const ids = (await runs.execute()).map(({ id }) => id);
    for (let first = 0; first < ids.length; first += RUNS_PER_TRANSACTION) {
      const batch = ids.slice(first, first + RUNS_PER_TRANSACTION);
      await inTransaction(this.database, (transaction) => change(transaction, batch));
      await yieldToEventLoop();
    }
    return ids.length;
  }

  #runsOf(subject: RunSubject): RunIds {
    const runs = this.selectOwn('runs').select('id');
    if ('customer' in subject) return runs.where('customer', '=', subject.customer);
    const turns = runs.where('trigger', 'in', chatTriggers);
    if ('conversation' in subject) return turns.where('conversation', '=', subject.conversation);
    return turns.where('conversation', 'is not', null).where('conversation_key', '=', subject.person);
  }
}
